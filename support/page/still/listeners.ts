import { noteWheelListener } from '../dom/scrolling.js';

const listenedFor = new Set<string>();
let withholdsResize = false;
let announcedTop: number | undefined;

/** Notes which events the page listens for on its window, document or body, and which boxes take the wheel. */
export function installListenerLog(): void {
  const { addEventListener } = EventTarget.prototype;
  // The window's listeners run in the order that they were added, capturing or not, so this must be the first.
  window.addEventListener('resize', (event) => withholdsResize && event.stopImmediatePropagation());
  window.addEventListener('scroll', withholdAnnouncedScroll, true);
  EventTarget.prototype.addEventListener = function (this: EventTarget | undefined, ...args) {
    const target = this ?? window;
    const [type, , options] = args;
    // Capturing on an element is how React delegates, and says nothing of the page's own scrolling.
    if (target === window || target === document || target === document.body) listenedFor.add(type);
    if ((type === 'wheel' || type === 'mousewheel') && target instanceof Element)
      noteWheelListener(target, Boolean(typeof options === 'object' ? options?.capture : options));
    addEventListener.apply(target, args);
  };
}

export function pageListensFor(...types: string[]): boolean {
  const hasHandler = (type: string): boolean => [window, document].some((target) => Reflect.get(target, `on${type}`));
  return types.some((type) => listenedFor.has(type) || hasHandler(type));
}

/** Tells the page at once that the window has scrolled. The browser's own event for that place is then dropped. */
export function announceScroll(): void {
  announcedTop = scrollY;
  document.dispatchEvent(new Event('scroll', { bubbles: true }));
}

function withholdAnnouncedScroll(event: Event): void {
  if (!event.isTrusted || event.target !== document) return;
  if (scrollY === announcedTop) event.stopImmediatePropagation();
  announcedTop = undefined;
}

export function withholdResizeEvents(): void {
  withholdsResize = true;
}
