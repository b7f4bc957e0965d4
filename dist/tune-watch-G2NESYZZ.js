import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{Fault,messageOf}from"./chunk-QYJIICBO.js";import"./chunk-D7MG6YZ6.js";import{once}from"node:events";import{createServer}from"node:http";var eventsPath="events";async function servePage(port){let page,shown=0,listeners=new Set,server=createServer(({headers,url=""},response)=>{let send=(status,type,body,more={})=>{response.writeHead(status,{"content-type":`${type}; charset=utf-8`,"cache-control":"no-store",...more}),response.end(body)},[path]=url.split("?");/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host??"")?path===`/${eventsPath}`?
(response.writeHead(200,{"content-type":"text/event-stream","cache-control":"no-store"}).flushHeaders(),listeners.add(response.on("close",()=>listeners.delete(response))),new URL(url,"http://localhost").searchParams.get("round")!==String(shown)&&response.write(`data: round

`)):path!=="/"?send(404,"text/plain",`There is only the page at /.
`):page===void 0?send(200,"text/plain",`Playing the first round\u2026
`,{refresh:"1"}):send(200,"text/html",page):send(403,"text/plain",`Open it at 127.0.0.1.
`)});try{await once(server.listen(port,"127.0.0.1"),"listening")}catch(error){throw new Fault({message:`The page cannot be served: ${messageOf(error)}`,fix:"Choose another --port."})}let close=()=>server.close().closeAllConnections();return{url:`http://127.0.0.1:${server.address().port}/`,show(render){page=render(`${eventsPath}?round=${++shown}`);for(let listener of listeners)listener.write(`data:\
 round

`)},close,untilInterrupted:()=>once(process,"SIGINT").then(close)}}export{servePage};
