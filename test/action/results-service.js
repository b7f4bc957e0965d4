import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

const claims = Buffer.from(JSON.stringify({ scp: 'Actions.Results:run:job' })).toString('base64url');

/** A stand-in for the runner's artifact and cache service, on loopback. The toolkit's real clients talk to it. */
export async function resultsService() {
  const blobs = [];
  const reserve = (details) => blobs[blobs.push({ ...details, id: blobs.length + 1, parts: [] }) - 1];
  const urlOf = ({ id }) => `${url}/account/blobs/${id}.zip`;
  const self = {
    artifacts: [],
    caches: [],
    broken: false,
    close: () => server.close().closeAllConnections(),
  };
  const finish = (list, match) => list[list.push(blobs.findLast(match)) - 1].id;
  const calls = {
    CreateArtifact: ({ name }) => ({ ok: true, signed_upload_url: urlOf(reserve({ name })) }),
    FinalizeArtifact: ({ name }) => ({ ok: true, artifact_id: `${finish(self.artifacts, (b) => b.name === name)}` }),
    ListArtifacts: ({ id_filter }) => ({
      artifacts: self.artifacts
        .filter(({ id }) => !id_filter || id === Number(id_filter))
        .map(({ id, name }) => ({ database_id: `${id}`, name })),
    }),
    GetSignedArtifactURL: ({ name }) => ({ signed_url: urlOf(self.artifacts.findLast((a) => a.name === name)) }),
    CreateCacheEntry: ({ key, version }) => ({ ok: true, signed_upload_url: urlOf(reserve({ key, version })) }),
    FinalizeCacheEntryUpload: ({ key }) => ({ ok: true, entry_id: `${finish(self.caches, (b) => b.key === key)}` }),
    GetCacheEntryDownloadURL({ restore_keys: [prefix], version }) {
      const entry = self.caches.findLast((cache) => cache.key.startsWith(prefix) && cache.version === version);
      return entry ? { ok: true, signed_download_url: urlOf(entry), matched_key: entry.key } : { ok: false };
    },
  };

  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const { pathname, searchParams } = new URL(request.url, url);
    const last = pathname.split('/').at(-1);
    if (self.broken) return response.writeHead(400).end('{"msg":"The service is broken"}');
    if (pathname.startsWith('/twirp/')) return response.end(JSON.stringify(calls[last](JSON.parse(body))));
    const blob = blobs[parseInt(last) - 1];
    if (request.method === 'GET') return response.end(Buffer.concat(blob.parts));
    if (searchParams.get('comp') !== 'blocklist') blob.parts.push(body);
    response.writeHead(201).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  self.env = {
    ACTIONS_RESULTS_URL: url,
    ACTIONS_RUNTIME_TOKEN: `e30.${claims}.unsigned`,
    ACTIONS_CACHE_SERVICE_V2: 'true',
  };
  return self;
}
