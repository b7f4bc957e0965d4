import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{setFlagsFromString}from"node:v8";function keepHeapLean(){setFlagsFromString("--heap-growing-percent=15")}export{keepHeapLean};
