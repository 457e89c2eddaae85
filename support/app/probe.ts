import http from 'node:http';
import https from 'node:https';

/** The status that a GET of the URL answers with. Not `fetch`, which takes 60 ms to load and bars some ports. */
export function probe(url: string, timeoutMs: number): Promise<number> {
  const client = url.startsWith('https:') ? https : http;
  return new Promise((resolve, reject) => {
    const request = client.get(url, { agent: false, signal: AbortSignal.timeout(timeoutMs) }, (response) => {
      resolve(response.statusCode ?? 0);
      request.destroy();
    });
    request.on('error', reject);
  });
}
