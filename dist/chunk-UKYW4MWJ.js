import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
function remembered(compute){let results=new Map;return key=>(results.has(key)||results.set(key,compute(key)),results.get(key))}export{remembered};
