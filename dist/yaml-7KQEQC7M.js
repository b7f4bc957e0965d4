import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{spellYaml,yaml}from"./chunk-BQBYCH3H.js";import"./chunk-YSGMPVKD.js";import"./chunk-LKEWM25N.js";import"./chunk-4EPO5NYV.js";import"./chunk-D6N7JN5A.js";import"./chunk-AW2ZAQSG.js";import"./chunk-QYJIICBO.js";import"./chunk-D7MG6YZ6.js";export{spellYaml,yaml};
