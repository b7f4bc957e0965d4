import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
var ofEntries="arena/entries/";function isOfEntry({id}){return id.startsWith(ofEntries)}function entryOf({id}){return id.slice(ofEntries.length)}function isOfRoster({id}){return isOfEntry({id})||id==="arena/nashGap"}export{isOfEntry,entryOf,isOfRoster};
