import { BINDING, type Signal } from './types.js';

export function signal(message: Signal): void {
  // The binding is gone once the walk has ended.
  Reflect.get(globalThis, BINDING)?.(message).catch(() => {});
}
