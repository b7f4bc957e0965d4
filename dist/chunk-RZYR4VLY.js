import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{addTo,catalogOf,drafted,memoryFor,needsNote,settingsOf}from"./chunk-Y5XA4C7Q.js";function draftNotes(input,style){let settings=settingsOf(input.config),catalog=catalogOf(input,input.changes,settings,memoryFor(input)),sweeps=new Map(input.sweeps.map(sweep=>[sweep.id,sweep])),byThing=new Map;for(let change of input.changes.filter(each=>needsNote(each,sweeps,settings))){let thing=catalog.thingOf(change.file,change.entity,change.address);addTo(byThing,thing,drafted(change,thing.title))}
let groups=[...byThing.values()];return groups.length===0?"":style==="bullets"?groups.map(group=>`${group[0]?.heading}

${group.map(({bullet})=>`${bullet}
`).join("")}`).join(`
`):`| Entity | Field | Old | New | Change |
| --- | --- | --: | --: | --: |
${groups.flat().map(({row})=>`${row}
`).join("")}`}export{draftNotes};
