import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
function failureReport(problems,command="check"){return{schemaVersion:1,verdict:"error",errors:problems,changes:[],sweeps:[],bands:[],checks:[],diagnoses:[],reach:[],findings:[],method:{command,thresholds:{},formulas:{},passes:[],notSupplied:[],whatIf:[]},runs:{played:0,reused:0}}}export{failureReport};
