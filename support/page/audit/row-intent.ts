// Tells a row that is meant to be one line from a list, a grid or a sentence, which are meant to wrap.
import { namedLike } from './intent.js';
import { type Box, lineageOf, subtreeOf } from './layout.js';
import type { Doubt } from './types.js';

/** Outside a menu or a toolbar, this many items are a list. */
const SHORTEST_LIST = 8;
const TILE = { width: 120, height: 56 };
const TALLEST_PILL = 36;

const INTERACTIVE = 'a, button, input, select, textarea, [role=button], [role=tab]';
const PHRASING = 'span, b, i, em, strong, small, code, ins, del, time, abbr, kbd, mark';
const BAR_ROLES =
  '[role=navigation], [role=menubar], [role=toolbar], [role=tablist], [role=banner], [role=contentinfo]';

const hasTagName = namedLike(
  'tag|tagcloud|chip|pill|badge|keyword|topic|cloud|swatch|breadcrumb|gallery|thumb(?:nail)?',
);
const hasTileName = namedLike('card|tile|cell|product');
const hasBarName = namedLike(
  'nav|navbar|navigation|menu|menubar|toolbar|tab|pagination|pager|header|footer|social|(?:btn|button|input)-group|action|step',
);

/** Nothing, when the row is meant to wrap. */
export function rowDoubt(row: Box, items: Box[]): Doubt | undefined {
  if (isTagList(row, items) || isGrid(row, items) || isSetOfGroups(row, items)) return undefined;
  const isBar = (box: Box): boolean =>
    box.element !== document.body && (hasBarName(box) || box.element.matches(BAR_ROLES));
  if (items.every(isPhrase) && !row.element.matches(`nav, ${BAR_ROLES}`)) return undefined;
  if (lineageOf(row).slice(0, 4).some(isBar)) return 'none';

  const isList = items.length >= SHORTEST_LIST;
  const isSentence = items.some((item) => item.display === 'inline' && isPhrase(item));
  if (isList || isSentence || items.every(isTile) || arePills(items) || isLooseFlow(row, items)) return undefined;
  return items.length < 3 ? 'if-gradual' : 'if-clean-wider';
}

function hasText({ element }: Box): boolean {
  return /\S/.test(element.textContent);
}

function isTagList(row: Box, items: Box[]): boolean {
  const isTag = (box: Box): boolean => hasTagName(box) || box.element.matches('[rel~=tag]');
  return (hasTagName(row) && !hasBarName(row)) || items.every((item) => [item, ...item.children].some(isTag));
}

/** Equal cells that are tall, or that share out the row's width. */
function isGrid(row: Box, items: Box[]): boolean {
  const [{ rect: first } = row] = items;
  const isEven = items.every(({ rect }) => Math.abs(rect.width - first.width) <= 1);
  const columns = row.rect.width / first.width;
  const fillsRow = columns < 4.5 && Math.abs(columns - Math.round(columns)) < 0.02;
  return isEven && (first.height > 64 || fillsRow);
}

/** Whoever writes `flex-wrap` on a title and some groups of controls wants a group to move down whole. */
function isSetOfGroups(row: Box, items: Box[]): boolean {
  const last = items.at(-1) ?? row;
  return (
    row.display.includes('flex') && subtreeOf(last).filter(({ element }) => element.matches(INTERACTIVE)).length > 1
  );
}

/** Words, as in a line of facts under a title. */
function isPhrase(item: Box): boolean {
  return item.element.matches(PHRASING) && hasText(item) && !item.element.querySelector(INTERACTIVE);
}

/** Buttons or pictures put one after another in the text of a page, with no list or bar around them. */
function isLooseFlow(row: Box, items: Box[]): boolean {
  const isButton = (item: Box): boolean => !item.element.matches('li') && hasText(item) && faceOf(item) !== undefined;
  const isLoose = (item: Box): boolean =>
    item.display.startsWith('inline') && (item.element.matches('img') || isButton(item));
  return !row.display.includes('flex') && items.length > 2 && items.every(isLoose);
}

function isTile(item: Box): boolean {
  const { width, height } = item.rect;
  return hasTileName(item) || (width >= TILE.width && height >= TILE.height && !item.element.matches(INTERACTIVE));
}

function faceOf(item: Box): Box | undefined {
  return [item, ...item.children].find(({ isPainted }) => isPainted);
}

/** Small painted labels: round ones, or square ones that are sized by their words and lead nowhere. */
function arePills(items: Box[]): boolean {
  const isUneven = new Set(items.map(({ rect }) => Math.round(rect.width))).size > 1;
  return items.map(faceOf).every((face) => {
    if (!face || face.element.matches('button, input, select') || !hasText(face)) return false;
    const isInert = !face.element.matches(`${INTERACTIVE}, :has(${INTERACTIVE})`);
    return face.rect.height <= TALLEST_PILL && (face.style.borderRadius !== '0px' || (isUneven && isInert));
  });
}
