import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
var reportFiles=["report.json","report.md","report.html","junit.xml"],tuneFiles=["tune.json","tune.md","tune.html","tune.patch","tune-notes.md"];export{reportFiles,tuneFiles};
