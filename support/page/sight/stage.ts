import { boundsOf, intersection, type Rect } from '../../image/geometry.js';
import { boxOf, contentMapOf, pseudosOf } from '../dom/boxes.js';
import { containersOf, documentBounds, overflowClipOf, roundedCornersOf, viewportRect } from '../dom/clips.js';
import type { Undo } from '../dom/override.js';
import { undoAll } from '../dom/override.js';
import { adoptRules, restyle } from '../dom/restyle.js';
import { shortSelector } from '../dom/selector.js';
import { allElements, focusedElement, rootsOf, subtreeOf, TOP_LAYER } from '../dom/tree.js';
import { clipCause } from './causes.js';
import { freezeAnimations, pin } from './freeze.js';
import { CLEAR, elementLook, hiding, INVISIBLE, isWidget } from './looks.js';
import { type Content, contentsOf, partsOf, withoutExiles } from './parts.js';
import type { Suspect } from './suspects.js';
import { textLook, type Writing, writingsOf } from './text.js';
import type { Cause, Look, Part, Subject, Survey } from './types.js';
import { OVERLAY_ATTRIBUTE } from './types.js';

export interface StageOptions {
  subject: Subject;
  bounds: 'viewport' | 'page';
  pinned: boolean;
}

/** One document during one measurement: its element, and every change that has yet to be undone. */
export class Stage {
  readonly roots = rootsOf(allElements());
  readonly writings: Writing[];
  readonly survey: Survey;
  suspects: Suspect[] = [];
  private readonly clippers: Element[];
  private readonly held: Undo;
  private readonly arrangements: Undo[] = [];
  private undoLook: Undo = () => {};

  constructor(
    readonly element: Element,
    private readonly options: StageOptions,
  ) {
    this.held = undoAll([
      freezeAnimations(this.roots),
      ...(options.pinned ? [pin(element)] : []),
      this.hideOverlays(),
      this.hideSelection(),
      hideCaret(),
    ]);
    const contents = contentsOf(element);
    this.writings =
      options.subject === 'text' ? withoutExiles(writingsOf(contents), contents, ({ lines }) => lines) : [];
    this.clippers = containersOf(element).containers.filter((container) => overflowClipOf(container));
    this.survey = this.takeSurvey(contents);
  }

  private hideOverlays(): Undo {
    const overlays = [...document.querySelectorAll(`[${OVERLAY_ATTRIBUTE}]`)].flatMap(subtreeOf);
    const backdrops = overlays
      .filter((part) => part.matches(TOP_LAYER))
      .map((element) => ({ element, pseudo: '::backdrop', style: INVISIBLE }));
    return restyle([...overlays.flatMap(hiding), ...backdrops]);
  }

  /** Selected text has the selection's colours, whatever the element's are. */
  private hideSelection(): Undo {
    const isNeeded = this.options.subject === 'text' && getSelection()?.type === 'Range';
    return adoptRules(
      isNeeded ? this.roots : [],
      '::selection { color: currentcolor !important; background: none !important }',
    );
  }

  private takeSurvey(contents: Content[]): Survey {
    const { element, options } = this;
    const clips = this.clippers.map((clipper) => {
      const rect = overflowClipOf(clipper) as Rect;
      return { rect, corners: roundedCornersOf(clipper, rect) };
    });
    const page = documentBounds();
    const isWholePage = options.bounds === 'page' && window === top && !containersOf(element).isFixed;
    const lines = this.writings.flatMap(({ lines }) => lines).map((rect): Part => ({ rect, fill: 'text' }));
    const sinks = ({ element: member, style }: Content): boolean =>
      (member !== element && Number(style.zIndex) < 0) ||
      pseudosOf(member).some((pseudo) => Number(getComputedStyle(member, pseudo).zIndex) < 0);
    return {
      name: shortSelector(element),
      box: boxOf(element),
      parts: options.subject === 'text' ? lines : partsOf(contents),
      clips: [...clips, { rect: isWholePage ? page : viewportRect(), corners: [] }],
      scroll: { x: -page.x, y: -page.y },
      content: element.matches('iframe, frame, object, embed') ? contentMapOf(element as HTMLElement) : undefined,
      sinks: options.subject === 'element' && contents.some(sinks),
      hidesFlood:
        options.subject === 'element' &&
        (isWidget(element) || (element.localName.includes('-') && !element.shadowRoot)),
      isOneBox: element.getClientRects().length === 1,
    };
  }

  show(look: Look): void {
    this.undoLook();
    this.undoLook = () => {};
    const area = intersection(boundsOf(this.survey.parts.map(({ rect }) => rect)), this.view);
    const reach = Math.hypot(area.x - this.survey.box.x, area.y - this.survey.box.y) + area.width + area.height;
    const changes =
      this.options.subject === 'text'
        ? textLook(this.writings, look)
        : elementLook(this.element, look, this.survey.sinks ? undefined : reach);
    this.undoLook = restyle(changes);
  }

  get view(): Rect {
    return this.survey.clips.map(({ rect }) => rect).reduce(intersection);
  }

  /** Changes are undone in the reverse of their order, so a look never outlives one. */
  arrange(change: () => Undo | undefined): boolean {
    this.show('plain');
    const undo = change();
    if (undo) this.arrangements.push(undo);
    return undo !== undefined;
  }

  /** Takes back the latest `amount` arrangements. */
  takeBack(amount = this.arrangements.length): void {
    this.show('plain');
    undoAll(this.arrangements.splice(this.arrangements.length - amount))();
  }

  clipCause(index: number): Cause | undefined {
    const clipper = this.clippers[index];
    return clipper && clipCause(clipper);
  }

  /** Says whether the element stayed where it was surveyed. */
  end(): boolean {
    this.takeBack();
    const [before, after] = [this.survey.box, boxOf(this.element)];
    this.held();
    return (
      this.element.isConnected &&
      (['x', 'y', 'width', 'height'] as const).every((key) => Math.abs(before[key] - after[key]) < 0.5)
    );
  }
}

function hideCaret(): Undo {
  const element = focusedElement();
  return restyle(element?.matches(':read-write') ? [{ element, style: { 'caret-color': CLEAR } }] : []);
}
