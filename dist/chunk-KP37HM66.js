import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
function findingsOf(defaults){return(rule,details)=>{let level=defaults[rule];return{rule,severity:level==="off"?"info":level,...details}}}export{findingsOf};
