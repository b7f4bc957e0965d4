import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{findConfig,loadConfig,withCheckout,withProject}from"./chunk-QJ4LR42K.js";import"./chunk-JL7K444J.js";import"./chunk-ANAWHFXA.js";import"./chunk-TGJ6NIGG.js";import"./chunk-OZUFKGNJ.js";import"./chunk-L5NJOR3U.js";import"./chunk-MTLWJKXD.js";import"./chunk-LKEWM25N.js";import"./chunk-X7CD723O.js";import"./chunk-B5R74SIK.js";import"./chunk-4EPO5NYV.js";
import"./chunk-7SFS5KBW.js";import"./chunk-QYJIICBO.js";import"./chunk-D7MG6YZ6.js";export{findConfig,loadConfig,withCheckout,withProject};
