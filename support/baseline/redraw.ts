import type { Renderer } from '../browser/renderer.js';
import { otherRenderer, readStamp, type Stamp } from '../goldens/stamp.js';
import { Goldens } from '../goldens/store.js';
import { Refusal } from '../host/errors.js';
import { goldensHistory, type Revision } from './revision.js';
import type { Standard } from './standard.js';

export interface Redraw {
  root: string;
  renderer: Renderer;
  owner: Stamp['owner'];
  notice(text: string): void;
  /** Draws at least the named shots from the revision, and gives the folder that holds them. */
  draw(revision: Revision, names: string[]): Promise<string>;
}

/** For `otherRenderer: 'redraw'`. Where the goldens are this renderer's own, it draws nothing. */
export async function redrawnStandard({ root, renderer, owner, notice, draw }: Redraw): Promise<Standard> {
  const goldens = new Goldens(root);
  const foreign: string[] = [];
  for (const name of await goldens.names()) {
    const golden = await goldens.readRaw(name);
    if (golden && otherRenderer(golden, renderer) && readStamp(golden)?.owner === owner) foreign.push(name);
  }
  if (foreign.length === 0) return { kind: 'goldens' };

  const history = await goldensHistory(root);
  if (typeof history === 'string') return { kind: 'no-history', why: history };
  try {
    return { kind: 'redrawn', ...history, dir: await draw(history.revision, foreign) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The bytes may yet be equal. If they differ, the shot fails as it does without a redraw.
    notice(`${error.message}\nThe goldens are compared as they are.`);
    return { kind: 'goldens' };
  }
}
