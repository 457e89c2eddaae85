import type { Page } from 'playwright-core';

/** In a media query, `em` and `rem` are the browser's default size, whatever the page sets. */
const PIXELS_PER: Record<string, number> = { px: 1, em: 16, rem: 16, pt: 4 / 3, pc: 16, in: 96, cm: 96 / 2.54 };
const LENGTH = `(?:calc\\()?([\\d.]+)(${Object.keys(PIXELS_PER).join('|')})\\)?`;
const AFTER_NAME = new RegExp(`(min-|max-|)(?:device-)?width\\s*(:|[<>]?=?)\\s*${LENGTH}`, 'g');
const BEFORE_NAME = new RegExp(`${LENGTH}\\s*([<>]?=?)\\s*(?:device-)?width`, 'g');
const MIRRORED: Record<string, string> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

/** A breakpoint is the first width of a new layout: `min-width: 768px` gives 768, and `max-width: 768px` 769. */
export function breakpointsIn(query: string, viewportHeight: number): number[] {
  const of = (operator: string, amount = '', unit = ''): number[] => {
    const length = Math.round(Number(amount) * (PIXELS_PER[unit] ?? 1) * 1000) / 1000;
    const [from, after] = [Math.ceil(length), Math.floor(length) + 1];
    if (operator === '>=' || operator === '<') return [from];
    return operator === '<=' || operator === '>' ? [after] : [from, after];
  };
  return [
    ...[...query.matchAll(AFTER_NAME)].flatMap(([, prefix, operator = '', amount, unit]) =>
      of(prefix ? (prefix === 'min-' ? '>=' : '<=') : operator, amount, unit),
    ),
    ...[...query.matchAll(BEFORE_NAME)].flatMap(([, amount, unit, operator = '']) =>
      of(MIRRORED[operator] ?? operator, amount, unit),
    ),
    ...(query.includes('orientation') ? [viewportHeight + 1] : []),
  ];
}

/** The browser lists them, since a page's script cannot read the sheets of another origin. */
export async function breakpointsOf(page: Page, viewportHeight: number): Promise<number[]> {
  // A session of its own, so that the style agent is off again while the page is resized.
  const cdp = await page.context().newCDPSession(page);
  try {
    await cdp.send('DOM.enable');
    await cdp.send('CSS.enable');
    const { medias } = await cdp.send('CSS.getMediaQueries');
    return medias.flatMap(({ text }) => breakpointsIn(text, viewportHeight));
  } finally {
    await cdp.detach();
  }
}
