import { pageListensFor } from './listeners.js';

let usedLastingStorage = false;

/** Whether this document stored anything, or could as it unloads, that the tab's next document might find. */
export function leavesResidue(): boolean {
  if (window.name || localStorage.length > 0 || sessionStorage.length > 0) return true;
  return usedLastingStorage || pageListensFor('pagehide', 'beforeunload', 'unload', 'visibilitychange');
}

/** Asking these stores what they hold is slow, so a page that reaches for one counts as having used it. */
export function installStorageLog(): void {
  const entrances: [object, string][] = [
    [window, 'indexedDB'],
    [window, 'caches'],
    [Navigator.prototype, 'serviceWorker'],
    [Navigator.prototype, 'storage'],
    [window, 'Worker'],
    [window, 'SharedWorker'],
  ];
  for (const [owner, name] of entrances) {
    const original = Object.getOwnPropertyDescriptor(owner, name);
    if (!original) continue;
    Object.defineProperty(owner, name, {
      get() {
        usedLastingStorage = true;
        Object.defineProperty(owner, name, original);
        return this[name];
      },
      set(value: unknown) {
        usedLastingStorage = true;
        Object.defineProperty(owner, name, original);
        Reflect.set(this, name, value);
      },
    });
  }
}
