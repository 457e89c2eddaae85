const { port1: nowhere } = new MessageChannel();
nowhere.close();

/**
 * Frees pixels at once, and empties every view of them. Left to the collector, each few images cost a
 * collection of the whole heap. Small buffers share their memory, so they are left alone.
 */
export function release(...views: ArrayBufferView[]): void {
  const owned = views.filter((view) => view.byteLength > Buffer.poolSize).map(({ buffer }) => buffer as ArrayBuffer);
  nowhere.postMessage(null, owned);
}
