import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
function isOfEntry({id}){return id.startsWith("arena/entries/")}function isOfRoster({id}){return isOfEntry({id})||id==="arena/nashGap"}export{isOfEntry,isOfRoster};
