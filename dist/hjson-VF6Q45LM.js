import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{hjson,scanRelaxedJson}from"./chunk-5YAKCPE3.js";import"./chunk-HTN7AOHA.js";import"./chunk-D6N7JN5A.js";import"./chunk-AW2ZAQSG.js";import"./chunk-QYJIICBO.js";import"./chunk-D7MG6YZ6.js";export{hjson,scanRelaxedJson};
