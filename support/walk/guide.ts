import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Disposable, ElementHandle, Frame, Locator, Page } from 'playwright-core';
import { cdpOf } from '../browser/cdp.js';
import { pageModule } from '../browser/inject.js';
import { isLoaded } from '../capture/settle.js';
import type { Rect } from '../image/geometry.js';
import { BINDING, type Card, type GateState, type Signal } from '../page/guide/types.js';
import { inTurn } from '../sight/target.js';
import { GRACE_MS, within } from './waiting.js';

export const inGuide = pageModule<typeof import('../page/guide/index.js')>('guide');

export interface Scene extends Omit<GateState, 'spansFrames'> {
  /** With none, nothing is drawn. */
  card?: Card;
  targets: Locator[];
}

type Signals = { [Type in Signal['type']]: [Extract<Signal, { type: Type }>] };
type Handle = ElementHandle<Element>;

const FOLLOW_MS = 200;
const PICTURE_MS = 15_000;
/** While a page navigates, or follows redirects, every drawing fails at once. */
const BETWEEN_DOCUMENTS_MS = 10_000;
const REDRAW_MS = 50;

/** The driver's side of the guide. It holds the scene, so the guide is back after any navigation. */
export class Guide extends EventEmitter<Signals> {
  private scene: Scene = { targets: [], operator: 'person', isOpen: false };
  private aimed: Frame[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private installed: Disposable[] = [];

  /** `page` is where the guide is drawn: the one that holds the step's target. */
  constructor(public page: Page) {
    super();
  }

  /** For the documents loaded from now on. `appEvents` are the DOM events to report. */
  async install(appEvents: string[]): Promise<void> {
    const context = this.page.context();
    this.installed = [
      await context.exposeBinding(BINDING, ({ frame }, signal: Signal) => this.hear(signal, frame)),
      await context.addInitScript(inGuide.initScript('install', appEvents)),
    ];
  }

  async remove(): Promise<void> {
    this.scene = { ...this.scene, card: undefined, targets: [] };
    clearTimeout(this.timer);
    await this.queue;
    const frames = this.page
      .context()
      .pages()
      .flatMap((page) => page.frames().filter(isLoaded));
    await Promise.allSettled([this.dropInput(false), ...this.installed.splice(0).map((part) => part.dispose())]);
    await Promise.allSettled(frames.map((frame) => inGuide.call(frame, 'uninstall')));
  }

  /** The holes follow their targets until the next call. */
  async show(scene: Scene): Promise<void> {
    this.scene = scene;
    const endsAt = Date.now() + BETWEEN_DOCUMENTS_MS;
    for (;;) {
      try {
        return await within(GRACE_MS, 'Drawing the guide', this.refresh());
      } catch (error) {
        if (Date.now() > endsAt || this.page.isClosed()) throw error;
        await sleep(REDRAW_MS);
      }
    }
  }

  /** While it is on, the browser drops all input, Playwright's too. */
  async dropInput(ignore: boolean): Promise<void> {
    await (await cdpOf(this.page)).send('Input.setIgnoreInputEvents', { ignore });
  }

  /** The viewport as it is. A page that hangs, or is between two documents, has no picture. */
  picture(): Promise<Buffer | undefined> {
    const taking = inTurn(this.page, async () => {
      const { data } = await (await cdpOf(this.page)).send('Page.captureScreenshot', { optimizeForSpeed: true });
      return Buffer.from(data, 'base64');
    });
    return within(PICTURE_MS, 'The picture', taking).catch(() => undefined);
  }

  private hear(signal: Signal, frame: Frame): void {
    if (signal.type === 'loaded' && this.scene.card) this.follow();
    if (signal.type === 'tabbedOut') {
      const ring = [...new Set([...this.aimed.filter((one) => one.parentFrame()), this.page.mainFrame()])];
      if (signal.backwards) ring.reverse();
      const next = ring[(ring.indexOf(frame) + 1) % ring.length] as Frame;
      inGuide.call(next, 'tabInto', signal.backwards).catch(() => {});
    }
    (this as EventEmitter).emit(signal.type, signal);
  }

  /** It fails when the page navigates or closes, and the next turn mends that. */
  private follow(): void {
    this.refresh().catch(() => {});
  }

  private refresh(): Promise<void> {
    const drawn = this.queue.then(() => this.draw(this.scene));
    this.queue = drawn
      .catch(() => {})
      .then(() => {
        clearTimeout(this.timer);
        if (this.scene.card && !this.page.isClosed()) this.timer = setTimeout(() => this.follow(), FOLLOW_MS).unref();
      });
    return drawn;
  }

  private async draw({ card, targets, operator, isOpen }: Scene): Promise<void> {
    const top = this.page.mainFrame();
    const handles = (await Promise.all(targets.map((target) => target.elementHandles()))).flat() as Handle[];
    try {
      const frames = await Promise.all(handles.map((handle) => handle.ownerFrame()));
      const inner = [...new Set(frames)].flatMap((frame) => (frame && frame !== top ? frame : []));
      const gate = { operator, isOpen, spansFrames: inner.length > 0 };
      const aim = (frame: Frame): Promise<Rect[]> =>
        inGuide.call(frame, 'aim', gate, handles.filter((_, index) => frames[index] === frame) as never);
      const left = this.aimed.filter((frame) => frame !== top && !inner.includes(frame));
      this.aimed = [...inner, top];
      await Promise.allSettled(left.map((frame) => inGuide.call(frame, 'rest')));
      await aim(top);

      const frameHoles: Rect[] = [];
      const owners: Handle[] = [];
      for (const frame of inner) {
        const { holes, owner } = await intoTop(frame, await aim(frame), handles);
        frameHoles.push(...holes);
        owners.push(owner);
      }
      await inGuide.call(top, 'show', card, frameHoles, owners as never);
    } finally {
      await Promise.allSettled(handles.map((handle) => handle.dispose()));
    }
  }
}

/** Carries a frame's holes out through each frame around it. The handles that it makes are added to `made`. */
async function intoTop(frame: Frame, holes: Rect[], made: Handle[]): Promise<{ holes: Rect[]; owner: Handle }> {
  const parent = frame.parentFrame() as Frame;
  const owner = (await frame.frameElement()) as ElementHandle<HTMLElement>;
  made.push(owner);
  const outer = await inGuide.call(parent, 'throughFrame', owner, holes);
  return parent.parentFrame() ? intoTop(parent, outer, made) : { holes: outer, owner };
}
