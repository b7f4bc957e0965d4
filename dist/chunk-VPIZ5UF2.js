import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
function isOfRoster({id}){return id.startsWith("arena/entries/")||id==="arena/nashGap"}export{isOfRoster};
