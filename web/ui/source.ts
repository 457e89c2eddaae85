import type * as Api from '../server/api.js';
import type { SavedReport } from '../server/report.js';

/** Where the page gets its data: the service's API, or the saved report that the page is part of. */
export interface Source {
  /** False in a saved report, which can only be read. */
  isLive: boolean;
  runs(): Promise<Api.RunList>;
  run(id: string): Promise<Api.RunView>;
  shot(run: string, name: string): Promise<Api.ShotDetail>;
  history(run: string): Promise<Api.History>;
  summary(run: string): Promise<string>;
  imageUrl(run: string, id: string): string;
}

async function respond(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`api/${path}`, init).catch(() => {
    throw new Error('The review service does not answer.\nStart it again with `npx paintproof review`.');
  });
  if (response.ok) return response;
  throw new Error((await response.json().catch(() => ({}))).error ?? `The service answered ${response.status}.`);
}

export async function request<T>(path: string, method = 'GET', body?: object): Promise<T> {
  const headers = { 'content-type': 'application/json' };
  return (await respond(path, { method, headers, body: body && JSON.stringify(body) })).json();
}

export function runPath(run: string): string {
  return `runs/${encodeURIComponent(run)}`;
}

const service: Source = {
  isLive: true,
  runs: () => request('runs'),
  run: (id) => request(runPath(id)),
  shot: (run, name) => request(`${runPath(run)}/shot?${new URLSearchParams({ name })}`),
  history: (run) => request(`${runPath(run)}/history`),
  summary: async (run) => (await respond(`${runPath(run)}/summary.md`)).text(),
  imageUrl: (run, id) => `api/${runPath(run)}/images/${encodeURIComponent(id)}`,
};

function savedSource({ run, shots, history, summary }: SavedReport): Source {
  const urls = new Map<string, string>();
  return {
    isLive: false,
    runs: async () => ({ project: run.project, runs: [run], unreadable: [] }),
    run: async () => run,
    shot: async (_run, name) => shots.findLast((shot) => shot.name === name) ?? Promise.reject(new Error('No shot.')),
    history: async () => history,
    summary: async () => summary,
    imageUrl(_run, id) {
      const url = urls.get(id) ?? `data:image/png;base64,${document.getElementById(`image-${id}`)?.textContent ?? ''}`;
      urls.set(id, url);
      return url;
    },
  };
}

export const savedReport: SavedReport | null = JSON.parse(document.getElementById('report')?.textContent ?? 'null');
export const source: Source = savedReport ? savedSource(savedReport) : service;
