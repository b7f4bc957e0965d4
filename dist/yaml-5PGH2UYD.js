import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{spellYaml,yaml}from"./chunk-UU45GNNB.js";import"./chunk-YSGMPVKD.js";import"./chunk-LKEWM25N.js";import"./chunk-4EPO5NYV.js";import"./chunk-D6N7JN5A.js";import"./chunk-PSNGP7AY.js";import"./chunk-QYJIICBO.js";import"./chunk-D7MG6YZ6.js";export{spellYaml,yaml};
