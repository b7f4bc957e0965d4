import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
function commandLine(args){return args.map(arg=>/^[\w@%+=:,./-]+$/.test(arg)?arg:`'${arg.replaceAll("'","'\\''")}'`).join(" ")}function wordsOfCommand(command){return command.split(/[\s"'=<>;&|]+/)}export{commandLine,wordsOfCommand};
