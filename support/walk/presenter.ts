import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';
import type { Card, Choice } from '../page/guide/types.js';
import type { Guide } from './guide.js';
import type { Manner, Mode } from './mode.js';

export type Words = Omit<Card, 'buttons'>;

const FINISH = { choice: 'finish', label: 'Finish alone' } as const;
const SHOW_ME = { choice: 'show', label: 'Show me' } as const;
const DONE = { choice: 'done', label: 'I did it' } as const;

/** All that differs between the modes: when the walk pauses, and whose input counts. */
export class Presenter {
  mode: Mode;
  /** Why the walk cannot go on, once the page has gone. */
  loss: string | undefined;
  private idleMs = 0;
  private readonly lost: Promise<never>;

  constructor(
    readonly guide: Guide,
    page: Page,
    private readonly manner: Manner,
  ) {
    this.mode = manner.mode;
    this.lost = new Promise((_, reject) => {
      const lose = (why: string) => (): void => {
        this.loss ??= why;
        reject(new Error(why));
      };
      page.once('crash', lose('The page crashed.')).once('close', lose('The page was closed.'));
    });
    this.lost.catch(() => {});
    guide.on('chose', ({ choice }) => {
      if (choice === 'finish' && this.mode === 'guided') this.mode = 'demo';
    });
  }

  /** A clock that stands still while the walk waits for a person, or for show. */
  busyMs(): number {
    return performance.now() - this.idleMs;
  }

  /** Ends with the page, whatever the work is waiting for. */
  whileOpen<T>(work: Promise<T>): Promise<T> {
    return Promise.race([work, this.lost]);
  }

  /** Draws a step with its holes closed. */
  async present(words: Words, targets: Locator[] = []): Promise<void> {
    if (this.mode === 'demo') await this.guide.dropInput(true);
    return this.guide.show({ card: { ...words, buttons: [] }, targets, operator: 'person', isOpen: false });
  }

  async clear(): Promise<void> {
    await this.guide.show({ targets: [], operator: 'person', isOpen: false });
  }

  /** Gives time to read: until a person goes on, or for one beat of a demo. */
  async pause(words: Words, label: string, targets: Locator[] = []): Promise<void> {
    if (this.mode === 'straight') return;
    if (this.mode === 'guided') await this.ask({ ...words, buttons: [{ choice: 'continue', label }, FINISH] }, targets);
    else await this.idle(this.present(words, targets).then(() => sleep(this.manner.paceMs)));
  }

  /** Lets a person do the step until its outcome comes. Says whether they did it, or left it to the walk. */
  async offer(words: Words, targets: Locator[], outcome: Promise<unknown>): Promise<boolean> {
    const prompt = 'Your turn: use the lit control. Tab moves to it.';
    const card = { ...words, prompt, buttons: [SHOW_ME, FINISH] };
    // Only the person knows whether an outcome that does not come is still to be typed for.
    const offerDone = ({ isMove }: { isMove: boolean }): void => {
      if (isMove) return;
      this.guide.off('passed', offerDone);
      const next = { ...card, buttons: [SHOW_ME, FINISH, DONE] };
      this.guide.show({ card: next, targets, operator: 'person', isOpen: true }).catch(() => {});
    };
    this.guide.on('passed', offerDone);
    try {
      return (await this.ask(card, targets, outcome)) === 'done';
    } finally {
      this.guide.off('passed', offerDone);
    }
  }

  /** Opens the holes to the walk's own action. */
  async perform(words: Words, targets: Locator[], action: () => Promise<unknown>): Promise<void> {
    await this.guide.show({ card: { ...words, buttons: [] }, targets, operator: 'script', isOpen: true });
    if (this.manner.mode !== 'straight') await this.guide.dropInput(false);
    await action();
    // With no window, nobody needs the card, and `until` gets the page as it is. The action may have closed the page.
    const bare = { targets, operator: 'script', isOpen: true } as const;
    await (this.mode === 'straight' ? this.guide.show(bare) : this.present(words)).catch(() => {});
  }

  private async ask(card: Card, targets: Locator[], outcome?: Promise<unknown>): Promise<Choice> {
    let onChoice = (_: { choice: Choice | 'first' }): void => {};
    const chosen = new Promise<Choice>((resolve) => {
      onChoice = ({ choice }) => resolve(choice === 'first' ? (card.buttons[0]?.choice as Choice) : choice);
      void outcome?.then(
        () => resolve('done'),
        () => resolve('done'),
      );
    });
    this.guide.on('chose', onChoice);
    try {
      await this.guide.show({ card, targets, operator: 'person', isOpen: outcome !== undefined });
      return await this.idle(chosen);
    } finally {
      this.guide.off('chose', onChoice);
    }
  }

  private async idle<T>(wait: Promise<T>): Promise<T> {
    const startedAt = performance.now();
    try {
      return await this.whileOpen(wait);
    } finally {
      this.idleMs += performance.now() - startedAt;
    }
  }
}
