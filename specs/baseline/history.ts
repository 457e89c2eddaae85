import { readStamp, stampChunk } from '../../support/goldens/stamp.js';
import { readChunks, withChunks, writeChunks } from '../../support/image/chunks.js';
import { decodePng, encodePng } from '../../support/image/png.js';

export const page = (text, colour = 'black') => `<link rel=icon href=data:,><h1 style="color:${colour}">${text}</h1>`;

export function commit(project, subject) {
  if (!project.exists('.git')) project.git('init', '--quiet', '--initial-branch=main');
  project.git('add', '--all');
  project.git('commit', '--quiet', '--allow-empty', '--message', subject);
  return project.git('rev-parse', 'HEAD');
}

/** Makes a golden look like another renderer's, which may have drawn one pixel differently. */
export function makeForeign(project, file, { differs = true } = {}) {
  const png = project.read(file);
  const { renderer, owner } = readStamp(png);
  const pixels = decodePng(png);
  pixels.data[0] ^= 1;
  const image = differs ? encodePng(pixels) : writeChunks(readChunks(png).filter(({ type }) => type !== 'tEXt'));
  project.write({ [file]: withChunks(image, [stampChunk({ owner, renderer: { ...renderer, version: '1.0' } })]) });
}

export const outcomes = ({ shots }) =>
  Object.fromEntries(shots.map(({ name, outcome, redrawn }) => [name, redrawn ? `${outcome}, redrawn` : outcome]));
