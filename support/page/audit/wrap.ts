import { areaOf, boundsOf } from '../../image/geometry.js';
import { shortSelector } from '../dom/selector.js';
import { ownTextOf } from '../dom/tree.js';
import { type Box, isShut, within } from './layout.js';
import { itemsOf, linesOf } from './lines.js';
import { rowDoubt } from './row-intent.js';
import { keyOf, nameOf, type Suspect, wholeOf } from './suspect.js';

/** A taller item is a card or a column, and those are made to wrap. */
const TALLEST_ITEM = 100;
/** A longer row is a list of things. */
const MOST_ITEMS = 12;

export interface Wraps {
  suspects: Suspect[];
  brokenRows: Record<string, number>;
}

export function strayWraps(boxes: Box[]): Wraps {
  const wraps: Wraps = { suspects: [], brokenRows: {} };
  for (const row of boxes.filter(({ children }) => children.length > 1)) {
    const items = itemsOf(row);
    if (items.length > MOST_ITEMS || items.some(({ rect }) => rect.height > TALLEST_ITEM)) continue;
    const lines = linesOf(items);
    const doubt = lines.length > 1 && isRow(row, items) && rowDoubt(row, items);
    if (!doubt) continue;
    const key = keyOf('stray-wrap', row);
    wraps.brokenRows[key] = (wraps.brokenRows[key] ?? 0) + 1;
    const [kept = [], [stray, ...more] = []] = lines;
    if (!stray || lines.length > 2 || more.length > 0 || !wasSqueezedOut(row, kept, stray)) continue;
    wraps.suspects.push({
      key,
      site: row,
      rule: 'stray-wrap',
      doubt,
      depth: stray.rect.height,
      subject: wholeOf(stray),
      other: wholeOf(row, boundsOf(kept.map(({ rect }) => rect))),
      named: [stray, row],
      culprits: [stray],
      proof: 'painted',
      region: within(stray.clips, stray.rect),
      describe: () =>
        `${nameOf(wholeOf(stray))} drops alone onto a second line of ${shortSelector(row.element)}, a row of ${items.length}.`,
    });
  }
  return wraps;
}

/** Items that are set side by side and wrap when they must. Words in a sentence are no items. */
function isRow(row: Box, items: Box[]): boolean {
  if (isShut(row.innerClips) || row.display.includes('grid') || (items.length < 3 && !isFieldWithButton(items)))
    return false;
  if (row.display.includes('flex')) return row.style.flexDirection.startsWith('row') && row.style.flexWrap !== 'nowrap';
  const flows = ({ display, style }: Box): boolean =>
    display.startsWith('inline') || (style.float !== 'none' && style.clear === 'none');
  const isProse = ownTextOf(row.element).some(({ data }) => /[\p{L}\p{N}]{2}/u.test(data));
  const hasBreak = row.children.some(({ element }) => element.localName === 'br');
  return (
    items.every(flows) && !isProse && !hasBreak && !row.element.matches('pre, code, pre *, h1, h2, h3, h4, h5, h6')
  );
}

function isFieldWithButton([field, button]: Box[]): boolean {
  const isField = field?.element.matches('input:not([type=submit], [type=button], [type=checkbox], [type=radio])');
  return !!isField && !!button?.element.matches('button, input[type=submit]');
}

/** Not so when the item was given a line of its own. */
function wasSqueezedOut(row: Box, kept: Box[], stray: Box): boolean {
  const outerWidth = ({ rect, style }: Box): number =>
    rect.width + Number.parseFloat(style.marginLeft) + Number.parseFloat(style.marginRight);
  if (areaOf(within(stray.clips, stray.rect)) === 0) return false;
  const isAlone = kept.length === 1;
  if (isAlone && outerWidth(kept[0] as Box) > row.rect.width * 0.97) return false;
  return stray.rect.width < row.rect.width * 0.6 && stray.element.getClientRects().length === 1;
}
