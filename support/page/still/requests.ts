const LOADS_SOMETHING = 'script[src], link[href], img[src], iframe[src]';

let requestsStarted = 0;

/** Counts the requests that scripts start. Waiting for them is the driver's job. */
export function installRequestCounter(): void {
  const realFetch = window.fetch;
  window.fetch = async (...args) => {
    requestsStarted++;
    const response = await realFetch(...args);
    drainIfUncached(response);
    return response;
  };
  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body) {
    requestsStarted++;
    send.call(this, body);
  };
}

/** Chromium never finishes a `no-store` response whose body the page leaves unread. */
function drainIfUncached(response: Response): void {
  const header = (name: string): string => response.headers.get(name) ?? '';
  if (!header('cache-control').includes('no-store') || header('content-type').includes('event-stream')) return;
  response
    .clone()
    .body?.pipeTo(new WritableStream())
    .catch(() => {});
}

/** Runs `work` with a way to ask whether the page has asked for anything since. */
export async function watchingRequests<T>(work: (hasRequested: () => boolean) => Promise<T>): Promise<T> {
  const before = requestsStarted;
  const observer = new MutationObserver((records) => {
    const added = records.flatMap((record) => [...record.addedNodes]);
    if (added.some((node) => node instanceof Element && node.matches(LOADS_SOMETHING))) requestsStarted++;
  });
  observer.observe(document, { childList: true, subtree: true });
  try {
    return await work(() => requestsStarted > before);
  } finally {
    observer.disconnect();
  }
}
