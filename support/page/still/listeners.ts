const listenedFor = new Set<string>();
let withholdsResize = false;

/** Notes which events the page listens for on its window, document or body. */
export function installListenerLog(): void {
  const { addEventListener } = EventTarget.prototype;
  // The window's listeners run in the order that they were added, capturing or not, so this must be the first.
  window.addEventListener('resize', (event) => withholdsResize && event.stopImmediatePropagation());
  EventTarget.prototype.addEventListener = function (this: EventTarget | undefined, ...args) {
    const target = this ?? window;
    // Capturing on an element is how React delegates, and says nothing of the page's own scrolling.
    if (target === window || target === document || target === document.body) listenedFor.add(args[0]);
    addEventListener.apply(target, args);
  };
}

export function pageListensFor(...types: string[]): boolean {
  const hasHandler = (type: string): boolean => [window, document].some((target) => Reflect.get(target, `on${type}`));
  return types.some((type) => listenedFor.has(type) || hasHandler(type));
}

export function withholdResizeEvents(): void {
  withholdsResize = true;
}
