import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import serveStatic from 'serve-static';

export interface StaticServer {
  url: string;
  stop(): Promise<void>;
}

/** Serves a folder as a static host would. Dotfiles are never served. */
export async function serveFolder(dir: string, fallback?: string): Promise<StaticServer> {
  const serve = serveStatic(dir, {
    extensions: ['html'],
    etag: false,
    lastModified: false,
    // It reaches the file's stream, which then takes most files in one read.
    ...{ highWaterMark: 1 << 20 },
    setHeaders: (response) => response.setHeader('Cache-Control', 'no-store'),
  });
  const server = createServer((request, response) => {
    const notFound = (): unknown =>
      response.writeHead(404, { 'Content-Type': 'text/plain', 'Cache-Control': 'no-store' }).end('Not found');
    serve(request, response, () => {
      if (!fallback || !request.headers.accept?.includes('text/html')) return notFound();
      request.url = path.posix.join('/', encodeURI(fallback));
      return serve(request, response, notFound);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async stop() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
