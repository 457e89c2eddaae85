import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { isProjectPath } from '../config/gate.js';
import { Refusal } from '../host/errors.js';
import { ifPresent } from '../host/files.js';
import { scratchDir } from '../host/scratch.js';
import { type Draft, draftFrom, type Snapshot, seal } from '../host/snapshot.js';

export interface Override {
  path: string;
  source: string;
  /** A source that names both a file and a revision is the file. */
  kind: 'folder' | 'file' | 'revision';
}

interface Replacement {
  kind: Override['kind'];
  mode: string;
  object: string;
}

const TREE_MODE = '040000';

/** Each request is `PATH=SOURCE`: a path in the project, then a folder or file from `cwd`, or a revision. */
export async function applyOverrides(
  original: Snapshot,
  requests: string[],
  cwd: string,
): Promise<[Snapshot, Override[]]> {
  if (requests.length === 0) return [original, []];
  const draft = await draftFrom(original.repository, original.frozenObjects ?? scratchDir('objects'));
  await draft.git(['read-tree', original.commit]);
  const overrides: Override[] = [];
  for (const request of requests) {
    const [, file, source] = /^([^=]+)=(.+)$/s.exec(request) ?? [];
    if (!file || !source || !isProjectPath(file)) {
      throw new Refusal(
        `--override ${request} is not PATH=SOURCE.`,
        'Give a path in the project, as in goldens=topic.',
      );
    }
    const target = path.join(original.repository.prefix, file).replace(/\/$/, '');
    const { kind, mode, object } =
      (await fromDisk(draft, path.resolve(cwd, source))) ?? (await fromRevision(draft, source, target));
    await draft.git(['--literal-pathspecs', 'rm', '-rfq', '--cached', '--ignore-unmatch', '--sparse', '--', target]);
    if (mode === TREE_MODE) await draft.git(['read-tree', `--prefix=${target}/`, object]);
    else await draft.git(['update-index', '--add', '--cacheinfo', `${mode},${object},${target}`]);
    overrides.push({ path: file, source, kind });
  }
  return [{ ...original, ...(await seal(draft, original.commit)) }, overrides];
}

async function fromDisk(draft: Draft, source: string): Promise<Replacement | undefined> {
  const found = await ifPresent(stat(source));
  if (!found) return undefined;
  if (!found.isDirectory()) {
    const object = await draft.git(['hash-object', '-w', '--no-filters', '--', source]);
    return { kind: 'file', mode: found.mode & 0o100 ? '100755' : '100644', object };
  }
  const folder = await draftFrom({ ...draft.repository, top: await realpath(source) }, draft.frozenObjects);
  await folder.git(['add', '--all', '--force', '--sparse']);
  return { kind: 'folder', mode: TREE_MODE, object: await folder.git(['write-tree']) };
}

async function fromRevision(draft: Draft, revision: string, target: string): Promise<Replacement> {
  const entry = await draft.git(['ls-tree', '--end-of-options', revision, target]).catch(() => {
    throw new Refusal(`--override: "${revision}" is no folder, file or revision.`, 'Check its spelling, or fetch it.');
  });
  const [mode, , object] = entry.split(/\s/);
  if (mode && object) return { kind: 'revision', mode, object };
  throw new Refusal(`--override: ${revision} has no ${target}.`, 'Name a revision that has it.');
}
