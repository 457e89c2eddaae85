import type { VNode } from 'preact';
import { Dialog } from './kit/dialog.js';

const KEYS: Record<string, [keys: string, meaning: string][]> = {
  Move: [
    ['j k', 'Next or previous'],
    ['g', "The shot's group"],
    ['Esc', 'The whole run, then all runs'],
    ['/', 'Search'],
    ['f', 'Next filter'],
  ],
  Decide: [
    ['a', 'Approve, and go on'],
    ['r', 'Reject, and go on'],
    ['A R', 'Approve or reject the group'],
    ['m', 'Write a reason first'],
    ['u', 'Undo'],
  ],
  Look: [
    ['1 2 3 4', 'Side by side, slider, blink, diff'],
    ['n p', 'Next or previous region'],
    ['c', 'Point at the next cause'],
    ['h', 'Mark the changed regions'],
    ['w', 'Hide the side panels'],
    ['[ ]', 'Move the slider'],
    ['+ - 0', 'Zoom in, out, or to fit'],
    ['← ↑ ↓ →', 'Pan'],
  ],
  Run: [
    ['.', 'Run it again'],
    ['s', 'Save the report'],
    ['t', 'Light or dark'],
    ['?', 'This list'],
  ],
};

export function Help({ onClose }: { onClose(): void }): VNode {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <div class="help">
        {Object.entries(KEYS).map(([title, rows]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {rows.map(([keys, meaning]) => (
                <div key={keys}>
                  <dt>{meaning}</dt>
                  <dd>
                    {keys.split(' ').map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
