import { areaOf, overlaps, type Point, type Rect } from '../../image/geometry.js';
import { viewportOrigin } from '../dom/rects.js';
import { isScrollable } from '../dom/scrolling.js';
import { TOP_LAYER } from '../dom/tree.js';
import { contentOf, hidesItsText } from './content.js';
import { type NodeRow, type NodeState, type Rule, TEXT } from './format.js';
import { RuleIndex } from './rules.js';
import { scrubText } from './scrub.js';
import { isControlPart, Looks, readValues, type Values } from './styles.js';

const MOST_NODES = 200_000;
const NEVER_DRAWN = /^(head|script|style|link|meta|title|template|noscript|source|track)$/;
const CHILDREN_NOT_DRAWN = /^(canvas|video|audio|textarea|select|progress|meter|iframe)$/;
/** Such an id is likely to be another on the next load. */
const MADE_UP_ID = /\d{5}|(?=[a-f]*\d)[a-f\d]{8}/i;
const [STATE, CONTENT] = [8, 7];

interface Parent {
  depth: number;
  look: number;
  box: Rect;
  /** Where the top left of its document's viewport is. */
  origin: Point;
  /** The part of the page that the shot shows. Absent when it shows all. */
  area?: Rect;
}

/** Walks the tree that is laid out: through shadow roots, slots and this origin's iframes. */
export class LayoutReader {
  readonly nodes: NodeRow[] = [];
  /** For each node, its element. Text and pseudo-elements have their parent. */
  readonly elements: Element[] = [];
  readonly looks = new Looks();
  readonly rules = new RuleIndex();

  constructor(area: Rect | undefined) {
    this.rules.addRoot(document);
    const page = { x: 0, y: 0, width: 0, height: 0 };
    this.addElement(document.documentElement, 1, {
      depth: -1,
      look: -1,
      box: page,
      origin: viewportOrigin(),
      area,
    });
  }

  /** Says whether the shot shows any of it. */
  private addElement(element: Element, nth: number, parent: Parent): boolean {
    if (NEVER_DRAWN.test(element.localName)) return false;
    if (isMasked(element)) {
      this.push(element, parent, [element.localName, '', '', nth], parent.look, parent.box, '', 'masked');
      return false;
    }
    if (element.shadowRoot) this.rules.addRoot(element.shadowRoot);
    const { look, values } = this.lookOf(element, '', parent);
    const box = values.get('display') === 'none' ? { ...parent.box, width: 0, height: 0 } : placed(element, parent);
    const row = this.push(element, parent, [element.localName, ...namesOf(element), nth], look, box, '', 'cut');
    if (values.get('display') === 'none' || values.get('opacity') === '0') return false;

    const isInArea = meets(box, parent.area);
    const area = isInArea && parent.area && isScrollable(element) ? undefined : parent.area;
    const length = this.nodes.length;
    const showsInside = this.addInside(element, values, {
      depth: parent.depth + 1,
      look,
      box,
      origin: parent.origin,
      area,
    });
    if (!isInArea && !showsInside) {
      this.nodes.length = this.elements.length = length;
      return false;
    }
    const { content, isBlind } =
      values.get('visibility') === 'visible' ? contentOf(element) : { content: '', isBlind: false };
    row[CONTENT] = content;
    row[STATE] = isBlind ? 'blind' : '';
    return true;
  }

  private addInside(element: Element, values: Values, self: Parent): boolean {
    for (const pseudo of this.rules.pseudosOf(element)) this.addPseudo(element, pseudo, self);
    const framed = element.localName === 'iframe' ? (element as HTMLIFrameElement).contentDocument : null;
    if (framed?.documentElement) {
      this.rules.addRoot(framed);
      const origin = { x: self.box.x + element.clientLeft, y: self.box.y + element.clientTop };
      return this.addElement(framed.documentElement, 1, { ...self, origin });
    }
    let [isShown, nth] = [false, 0];
    let run: Text[] = [];
    const endRun = (): void => {
      if (run.length > 0 && values.get('visibility') === 'visible')
        isShown = this.addText(run, element, self) || isShown;
      run = [];
    };
    for (const child of drawnChildren(element)) {
      if (child.nodeType === Node.TEXT_NODE) run.push(child as Text);
      if (child.nodeType !== Node.ELEMENT_NODE) continue;
      endRun();
      isShown = this.addElement(child as Element, ++nth, self) || isShown;
    }
    endRun();
    return isShown;
  }

  private addText(run: Text[], element: Element, parent: Parent): boolean {
    const text = run
      .map(({ data }) => data)
      .join('')
      .replace(/\s+/g, ' ')
      .trim();
    if (!text) return false;
    const range = element.ownerDocument.createRange();
    range.setStart(run[0] as Text, 0);
    range.setEndAfter(run.at(-1) as Text);
    const box = placed(range, parent);
    if (areaOf(box) === 0 || !meets(box, parent.area)) return false;
    const shown = hidesItsText(element) ? '•'.repeat(text.length) : text;
    this.push(element, parent, [TEXT, '', '', 0], parent.look, box, scrubText(shown), '');
    return true;
  }

  private addPseudo(element: Element, pseudo: string, parent: Parent): void {
    if (!hasPseudo(element, pseudo)) return;
    this.push(element, parent, [pseudo, '', '', 0], this.lookOf(element, pseudo, parent).look, parent.box, '', '');
  }

  private lookOf(element: Element, pseudo: string, parent: Parent): { look: number; values: Values } {
    const ids = this.rules.idsOf(element, pseudo);
    const values = readValues(
      element,
      pseudo,
      ids.map((id) => this.rules.used[id] as Rule),
    );
    return { values, look: this.looks.add(values, ids, parent.look) };
  }

  private push(
    element: Element,
    parent: Parent,
    name: [tag: string, id: string, classes: string, nth: number],
    look: number,
    { x, y, width, height }: Rect,
    content: string,
    state: NodeState,
  ): NodeRow {
    if (this.nodes.length === MOST_NODES) throw new Error(`The page has more than ${MOST_NODES} nodes.`);
    const box: NodeRow[6] = [rounded(x - parent.box.x), rounded(y - parent.box.y), width, height];
    const row: NodeRow = [parent.depth + 1, ...name, look, box, content, state];
    this.elements.push(element);
    this.nodes.push(row);
    return row;
  }
}

/** A mask is an inline override, so this also finds those in iframes and those that a locator chose. */
function isMasked(element: Element): boolean {
  const { style } = element as HTMLElement;
  const isForced = (name: string, value: string): boolean =>
    style.getPropertyValue(name) === value && style.getPropertyPriority(name) !== '';
  return style?.length > 0 && (isForced('opacity', '0') || isForced('visibility', 'hidden'));
}

function hasPseudo(element: Element, pseudo: string): boolean {
  if (pseudo === '::placeholder') return element.matches(':placeholder-shown');
  if (pseudo === '::backdrop') return element.matches(TOP_LAYER);
  if (pseudo === '::file-selector-button') return element.matches('input[type=file]');
  if (isControlPart(pseudo))
    return element.matches(pseudo.includes('slider') ? 'input[type=range]' : 'progress, meter');
  if (pseudo === '::marker') return getComputedStyle(element).display === 'list-item';
  return !/^(none|normal)$/.test(getComputedStyle(element, pseudo).content) || pseudo.startsWith('::first');
}

function drawnChildren(element: Element): Iterable<Node> {
  if (CHILDREN_NOT_DRAWN.test(element.localName)) return [];
  if (element.matches('details:not([open])')) return element.querySelectorAll(':scope > summary');
  const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  return assigned.length > 0 ? assigned : (element.shadowRoot ?? element).childNodes;
}

function namesOf(element: Element): [id: string, classes: string] {
  const id = element.getAttribute('id') ?? '';
  return [MADE_UP_ID.test(id) ? '' : scrubText(id), scrubText([...element.classList].join(' '))];
}

function placed(target: Element | Range, { origin }: Parent): Rect {
  const { x, y, width, height } = target.getBoundingClientRect();
  return { x: rounded(x + origin.x), y: rounded(y + origin.y), width: rounded(width), height: rounded(height) };
}

function meets(box: Rect, area: Rect | undefined): boolean {
  return !area || overlaps(box, area);
}

function rounded(length: number): number {
  return Math.round(length * 100) / 100;
}
