import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{formatOfExtension}from"./chunk-REU7BLHQ.js";function isCode(format){return format==="javascript"||format==="typescript"||format==="lua"}function isSource(path){return isCode(formatOfExtension(path))}export{isCode,isSource};
