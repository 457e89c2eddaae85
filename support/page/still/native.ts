// Taken when this module is installed, before the clock replaces them.
export const native = {
  setTimeout: window.setTimeout.bind(window),
  clearTimeout: window.clearTimeout.bind(window),
  requestAnimationFrame: window.requestAnimationFrame.bind(window),
  cancelAnimationFrame: window.cancelAnimationFrame.bind(window),
  performanceNow: performance.now.bind(performance),
  dateNow: Date.now,
};

/** In a sandboxed frame, or with JavaScript off, our code runs but no callback of ours is ever called. */
const runsCallbacks = !matchMedia('(scripting: none)').matches;

/** Lets promises and message-driven schedulers, such as React's, run. */
export function nextTask(): Promise<void> {
  if (!runsCallbacks) return Promise.resolve();
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}

export function nextEvent(element: Element, types: string[]): Promise<Event | undefined> {
  if (!runsCallbacks) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    for (const type of types) element.addEventListener(type, resolve, { once: true, capture: true });
  });
}

const THROTTLED_FRAME_MS = 50;

/** Lets the browser deliver scroll, observer and animation events. An unseen iframe may get no frames. */
export async function realFrame(): Promise<void> {
  if (!runsCallbacks) return;
  await new Promise((resolve) => {
    native.requestAnimationFrame(resolve);
    if (window !== top) native.setTimeout(resolve, THROTTLED_FRAME_MS);
  });
  await nextTask();
}
