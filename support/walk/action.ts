import type { Locator } from 'playwright-core';
import { messageOf } from '../host/errors.js';
import { NEVER_CAME, type Outcome } from './outcome.js';
import type { Presenter, Words } from './presenter.js';
import type { Row } from './record.js';
import { GRACE_MS, within } from './waiting.js';

export interface Action {
  words: Words;
  targets: Locator[];
  act(): unknown;
  outcome: Outcome;
  timeout: number;
}

const ALREADY_HELD = 'The outcome already held before the action, so the step proves nothing.';

/** Has a person or the walk do a step that is on show, and gives the value of its outcome. */
export async function carryOut(action: Action, presenter: Presenter, row: Row): Promise<unknown> {
  const { words, targets, outcome, timeout } = action;
  const { guide } = presenter;
  const seen = { outcome: false, input: false, miss: '' };
  const onPassed = (): void => {
    seen.input = true;
  };
  const onMissed = ({ what }: { what: string }): void => {
    seen.miss ||= `The hole misses the control: the action was ${what}, outside the hole over ${targets.join(' and ')}.`;
  };
  void outcome.came.then(
    () => Object.assign(seen, { outcome: true }),
    () => {},
  );

  await within(GRACE_MS, 'The first look at the outcome', outcome.firstLook());
  if (presenter.mode === 'demo') await presenter.pause(words, '', targets);
  if (seen.outcome) throw new Error(ALREADY_HELD);
  guide.on('passed', onPassed);
  try {
    const isByPerson = presenter.mode === 'guided' && (await presenter.offer(words, targets, outcome.came));
    row.by = isByPerson ? 'person' : 'walk';
    if (isByPerson) await presenter.present(words).catch(() => {});
    else {
      guide.on('missed', onMissed);
      await presenter.perform(words, targets, () => within(timeout + GRACE_MS, '`act`', action.act()));
    }
    // In a window, a stray click may be the onlooker's.
    if (seen.miss && presenter.mode === 'straight') throw new Error(seen.miss);
    const value = await outcome.expect(timeout);
    if (seen.input) return value;
    throw new Error(isByPerson ? ALREADY_HELD : noInput(targets));
  } catch (error) {
    const reason = messageOf(error);
    const cause = seen.miss || (row.by === 'walk' && !seen.input && isAboutOutcome(reason) ? noInput(targets) : '');
    throw cause && cause !== reason ? new Error(`${cause}\n\n${reason}`) : error;
  } finally {
    guide.off('passed', onPassed).off('missed', onMissed);
  }
}

function isAboutOutcome(reason: string): boolean {
  return reason.startsWith(NEVER_CAME);
}

function noInput(targets: Locator[]): string {
  return `No input went through the hole over ${targets.join(' and ')}.\nUse the mouse or the keyboard in \`act\`, as a person would.`;
}
