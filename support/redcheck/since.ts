import { diffLines } from 'diff';
import { resolveRevision } from '../baseline/revision.js';
import { askGit, git, records } from '../host/git.js';
import { requireRepository } from '../host/repository.js';
import { contentKey, placeKey, plainDeclaration } from './blocks.js';
import type { Place } from './loaded-rules.js';
import type { Rule } from './locate.js';
import { blocksOfFile, mayHoldCss, readSource } from './sources.js';

const PREPROCESSED = /\.(?:s[ac]ss|less|styl)$/i;

/** What the working tree has changed since it parted from a revision. */
export class Diff {
  private readonly blocks = new Set<string>();
  /** Kept only for preprocessors' files. Elsewhere a rule's content says more than its lines do. */
  private readonly changedLines = new Set<string>();
  private readonly oldBlocks = new Set<string>();
  private readonly oldDeclarations = new Set<string>();

  static async since(root: string, rev: string): Promise<Diff> {
    await requireRepository(root, '--since compares with a revision of one. Without it, use --sheet or --rule.');
    const { commit } = await resolveRevision(root, rev);
    const base = (await askGit(root, ['merge-base', commit, 'HEAD'])) ?? commit;
    const files = [
      ...records(await git(root, ['diff', '--name-only', '--no-renames', '--relative', '-z', base, '--'])),
      ...records(await git(root, ['ls-files', '-z', '--others', '--exclude-standard'])),
    ];
    const diff = new Diff();
    for (const file of files.filter((name) => mayHoldCss(name) || PREPROCESSED.test(name))) {
      diff.add(file, (await askGit(root, ['cat-file', 'blob', `${base}:./${file}`])) ?? '', readSource(root, file));
    }
    return diff;
  }

  add(file: string, before: string, after: string): void {
    for (const block of blocksOfFile(file, after)) this.blocks.add(contentKey(block));
    for (const block of blocksOfFile(file, before)) {
      this.oldBlocks.add(contentKey(block));
      for (const { text } of block.declarations) this.oldDeclarations.add(placeKey(block) + plainDeclaration(text));
    }
    if (!PREPROCESSED.test(file)) return;
    let line = 1;
    for (const { added, removed, count } of diffLines(before, after, { ignoreWhitespace: true })) {
      for (let step = 0; added && step < count; step++) this.changedLines.add(`${file}:${line + step}`);
      if (!removed) line += count;
    }
  }

  /** A rule that was only moved or reformatted is not touched. A built copy of a touched rule is. */
  touches({ block, place, declarations }: Rule): boolean {
    const key = block ? contentKey(block) : '';
    const isNew = this.blocks.has(key) && !this.oldBlocks.has(key);
    return isNew || [place, ...declarations.map((one) => one.place)].some((at) => this.hasChanged(at));
  }

  touchesDeclaration({ block }: Rule, { place, text }: Rule['declarations'][number]): boolean {
    if (!block) return this.hasChanged(place);
    const written = block.declarations.filter(({ line }) => line === place?.line).map((one) => one.text);
    const candidates = written.includes(text) ? [text] : written;
    return candidates.some((one) => !this.oldDeclarations.has(placeKey(block) + plainDeclaration(one)));
  }

  private hasChanged(place: Place | undefined): boolean {
    return this.changedLines.has(`${place?.file}:${place?.line}`);
  }
}
