import type { Pixels } from '../image/png.js';
import { channel, step } from './raster.js';
import type { Scene } from './scene.js';

/** The subject's area as it is, without the subject, and with each flood in the subject's place. */
export interface Captures {
  plain: Pixels;
  hidden: Pixels;
  magenta: Pixels;
  green: Pixels;
}

/** Of 255. A cover or a fade that lets less of the subject through hides it. */
export const LEAST_TRANSMISSION = 15;
/** The smallest step that a reader can notice in a flat area. */
export const NOTICEABLE = 5;

export async function captureAll(scene: Scene, plain?: Pixels): Promise<Captures> {
  return {
    plain: plain ?? (await scene.capture('plain')),
    hidden: await scene.capture('hidden'),
    magenta: await scene.capture('magenta'),
    green: await scene.capture('green'),
  };
}

/** Red and blue fall as green rises. A video or a blinking cover does not do that by chance. */
export function showsFlood({ magenta, green }: Pick<Captures, 'magenta' | 'green'>, at: number): boolean {
  const red = channel(magenta, at, 0) - channel(green, at, 0);
  const rise = channel(green, at, 1) - channel(magenta, at, 1);
  const blue = channel(magenta, at, 2) - channel(green, at, 2);
  const least = Math.min(red, rise, blue);
  return least >= LEAST_TRANSMISSION && Math.max(red, rise, blue) - least <= 6 + least / 8;
}

/** The subject makes a difference here, unless something else changed between the captures. */
export function showsChange({ plain, hidden, magenta, green }: Captures, at: number): boolean {
  const flood = step(magenta, green, at);
  return flood >= LEAST_TRANSMISSION || step(plain, hidden, at) >= (flood === 0 ? 2 : LEAST_TRANSMISSION);
}

export function repeats(first: Captures, again: Captures[], at: number): boolean {
  const looks = ['plain', 'hidden', 'magenta', 'green'] as const;
  return again.every((captures) => looks.every((look) => step(first[look], captures[look], at) <= 1));
}
