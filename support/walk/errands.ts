import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { EventEmitter, once } from 'node:events';
import { Socket } from 'node:net';
import type { Page, Request } from 'playwright-core';

type Message = Record<'request' | 'process', EventEmitter>;

const CHECK_ANSWERS_MS = 10;

/** The requests, queries and child processes that some code has started, and the page's fetches, while they are open. */
export class Errands {
  private readonly open = new Set<object>();
  private readonly changes = new EventEmitter();
  private readonly undos: (() => void)[] = [];
  private readonly end = (errand: object): void => {
    if (this.open.delete(errand)) this.changes.emit('end');
  };

  /** `isCaller` says whether the code that is running now is the code to watch. */
  constructor(page: Page, isCaller: () => boolean) {
    const { end } = this;
    const untilClosed = (errand: EventEmitter): unknown =>
      isCaller() && this.open.add(errand.once('close', () => end(errand)));
    const channels: Record<string, (message: Message) => unknown> = {
      'undici:request:create': ({ request }) => isCaller() && this.open.add(request),
      'undici:request:trailers': ({ request }) => end(request),
      'undici:request:error': ({ request }) => end(request),
      'http.client.request.start': ({ request }) => untilClosed(request),
      child_process: ({ process }) => untilClosed(process),
    };
    for (const [name, hear] of Object.entries(channels)) {
      const listener = (message: unknown): unknown => hear(message as Message);
      subscribe(name, listener);
      this.undos.push(() => unsubscribe(name, listener));
    }
    const begin = (request: Request): unknown => /^(fetch|xhr)$/.test(request.resourceType()) && this.open.add(request);
    page.on('request', begin).on('requestfinished', end).on('requestfailed', end);
    this.undos.push(() => page.off('request', begin).off('requestfinished', end).off('requestfailed', end));
    this.watchQueries(isCaller);
  }

  /**
   * A database's client writes to a TCP socket and waits for bytes to come back. They are counted, since a
   * listener for them would take them from a reader that has paused.
   */
  private watchQueries(isCaller: () => boolean): void {
    const bytesBefore = new Map<Socket, number>();
    const { write } = Socket.prototype;
    Socket.prototype.write = new Proxy(write, {
      apply: (_write, socket: Socket, args) => {
        if (isCaller() && (socket.connecting || socket.remotePort)) {
          this.open.add(socket);
          bytesBefore.set(socket, socket.bytesRead);
        }
        return Reflect.apply(write, socket, args);
      },
    });
    const checking = setInterval(() => {
      for (const [socket, bytes] of bytesBefore) if (socket.bytesRead > bytes || socket.destroyed) this.end(socket);
    }, CHECK_ANSWERS_MS);
    this.undos.push(() => {
      Socket.prototype.write = write;
      clearInterval(checking);
    });
  }

  get areOpen(): boolean {
    return this.open.size > 0;
  }

  async done(): Promise<void> {
    while (this.areOpen) await once(this.changes, 'end');
  }

  /** Forgets what is open, and notes nothing more. */
  stop(): void {
    for (const undo of this.undos.splice(0)) undo();
    this.open.clear();
  }
}
