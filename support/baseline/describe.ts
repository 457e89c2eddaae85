import { count } from '../host/text.js';
import type { RunRecord } from '../runs/record.js';
import { describeRevision, shortId } from './revision.js';

/** What the shots were compared with, when that was not their goldens. */
export function describeBaseline({ against, shots }: RunRecord): string | undefined {
  if (against) {
    const compared = shots.filter(({ outcome }) => outcome === 'same' || outcome === 'changed').length;
    return `Compared ${count(compared, 'shot')} with ${describeRevision(against)}, drawn by this machine's browser: ${against.subject}`;
  }
  const redrawn = shots.flatMap((shot) => shot.redrawn ?? []);
  if (!redrawn[0]) return undefined;
  return [
    `${count(redrawn.length, 'golden is', 'goldens are')} from another renderer, and redrawn here from ${shortId(redrawn[0].commit)}, the last commit that changed goldens/.`,
    'This evidence is weaker: nobody approved the redrawn images, and a fault that this commit already has goes unseen.',
  ].join('\n');
}
