import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
function groupBy(items,keyOf){let groups=new Map;for(let item of items){let key=keyOf(item);groups.get(key)?.push(item)||groups.set(key,[item])}return groups}export{groupBy};
