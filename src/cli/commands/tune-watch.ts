import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Fault, messageOf } from '../../shared/fault.ts';

const eventsPath = 'events';

export interface LivePage {
  url: string;
  /** Replaces the page, and has every open browser reload it. */
  show(render: (live: string) => string): void;
  close(): void;
  /** Serves until Ctrl-C, and then lets the command end with its own exit code. */
  untilInterrupted(): Promise<void>;
}

/** Serves one page on loopback. Port 0 takes any that is free. */
export async function servePage(port: number): Promise<LivePage> {
  let page: string | undefined;
  let shown = 0;
  const listeners = new Set<ServerResponse>();
  const server = createServer(({ headers, url = '' }, response) => {
    const send = (status: number, type: string, body: string, more = {}): void => {
      response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store', ...more });
      response.end(body);
    };
    const [path] = url.split('?');
    // Another site's name can be made to resolve to loopback, and must not get to read the game's data.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? ''))
      send(403, 'text/plain', 'Open it at 127.0.0.1.\n');
    else if (path === `/${eventsPath}`) {
      response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' }).flushHeaders();
      listeners.add(response.on('close', () => listeners.delete(response)));
      // A round may have ended between the loading of the page and this request.
      if (new URL(url, 'http://localhost').searchParams.get('round') !== String(shown))
        response.write('data: round\n\n');
    } else if (path !== '/') send(404, 'text/plain', 'There is only the page at /.\n');
    else if (page === undefined) send(200, 'text/plain', 'Playing the first round…\n', { refresh: '1' });
    else send(200, 'text/html', page);
  });
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    throw new Fault({ message: `The page cannot be served: ${messageOf(error)}`, fix: 'Choose another --port.' });
  }
  const close = (): void => server.close().closeAllConnections();
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    show(render) {
      page = render(`${eventsPath}?round=${++shown}`);
      for (const listener of listeners) listener.write('data: round\n\n');
    },
    close,
    untilInterrupted: () => once(process, 'SIGINT').then(close),
  };
}
