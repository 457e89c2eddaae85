import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { AppSettings } from '../config/app.js';
import { Refusal } from '../host/errors.js';
import { isInside } from '../host/files.js';
import { escapeRegExp } from '../host/text.js';
import type { Workspace } from '../host/workspace.js';

/** The app, aimed at the workspace. An address or a full path left as it is would compare the checkout with itself. */
export function appIn(workspace: Workspace, app: AppSettings, root: string): AppSettings {
  refuseRunningApp(app);
  const move = (text: string): string => withPathsMoved(workspace, text);
  return {
    ...app,
    dir: app.dir && folderIn(workspace, path.resolve(root, app.dir), app.build !== undefined),
    build: app.build && move(app.build),
    serve: app.serve && move(app.serve),
    env: Object.fromEntries(Object.entries(app.env).map(([name, value]) => [name, move(value)])),
  };
}

export function refuseRunningApp({ url }: AppSettings): void {
  if (!url) return;
  throw new Refusal(
    'An app that is already running cannot be built from another revision.',
    'Set app.serve or app.dir in paintproof.config.ts, in place of a URL.',
  );
}

function folderIn(workspace: Workspace, given: string, isBuilt: boolean): string {
  const real = existsSync(given) ? realpathSync(given) : given;
  const dir = withPathsMoved(workspace, real);
  if (!isInside(workspace.top, dir))
    throw new Refusal(`${real} is outside the repository.`, 'Check a folder inside it.');
  if (isBuilt || existsSync(dir)) return dir;
  throw new Refusal(
    `It has no folder ${path.relative(workspace.top, dir)}.`,
    'If a build makes that folder, set app.build in paintproof.config.ts.',
  );
}

/** Turns each full path into the user's checkout into the same path in the workspace. */
export function withPathsMoved({ top, snapshot }: Workspace, text: string): string {
  const checkout = new RegExp(`(?<![\\w.-])${escapeRegExp(snapshot.repository.top)}(?![\\w.-])`, 'g');
  return text
    .split(top)
    .map((part) => part.replace(checkout, () => top))
    .join(top);
}
