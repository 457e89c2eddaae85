import type { Rect } from '../../image/geometry.js';
import { focusedElement, lineageOf } from '../dom/tree.js';
import { OVERLAY_ATTRIBUTE } from '../sight/types.js';
import { buttonsOf, make, wordsOf } from './card.js';
import css from './guide.css';
import { placeCard } from './placement.js';
import type { Card } from './types.js';

const HOST_STYLE = 'all: initial; position: fixed; inset: 0; display: block; overflow: clip; pointer-events: none';
const LAYERS = 'dialog:modal, :popover-open';

/** The dimming and the card. Its shadow root is closed, so that no locator of the walk's can match it. */
export class Overlay {
  readonly host = document.createElement('paintproof-guide');
  readonly root = this.host.attachShadow({ mode: 'closed' });
  private readonly canvas = make('canvas', { ariaHidden: 'true' });
  private readonly words = make('div', { className: 'words', ariaLive: 'polite' });
  private readonly actions = make('div', { className: 'buttons' });
  readonly panel = make('section', { ariaLabel: 'Guided walk' }, this.words, this.actions);
  private written = '';
  private drawn = '';
  private beneath: Element[] = [];

  constructor() {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    this.root.adoptedStyleSheets = [sheet];
    this.root.append(this.canvas, this.panel);
    this.host.popover = 'manual';
    this.host.setAttribute(OVERLAY_ATTRIBUTE, '');
    this.host.style.cssText = HOST_STYLE;
  }

  get buttons(): HTMLButtonElement[] {
    return this.host.isConnected ? [...this.actions.querySelectorAll('button')] : [];
  }

  /** `near` are the targets, or the frames that hold them. */
  draw(card: Card, holes: Rect[], near: Element[]): void {
    this.write(card);
    this.raise(card.buttons.length > 0, near);
    const viewport = { width: this.host.clientWidth, height: this.host.clientHeight };
    const picture = JSON.stringify([card, holes, viewport]);
    if (picture === this.drawn) return;
    this.drawn = picture;
    this.dim(holes, viewport.width, viewport.height);
    this.panel.style.visibility = '';
    for (const shape of ['', 'slim']) {
      this.panel.className = `${shape} ${card.isFailure ? 'failure' : ''}`;
      const { x, y, isClear } = placeCard(this.panel.getBoundingClientRect(), holes, viewport, card.list ? 0.4 : 1);
      Object.assign(this.panel.style, { left: `${x}px`, top: `${y}px` });
      if (isClear) return;
    }
    // The target fills the window. Enter and Escape still work.
    this.panel.style.visibility = 'hidden';
  }

  private write(card: Card): void {
    if (this.written === JSON.stringify(card)) return;
    this.written = JSON.stringify(card);
    this.words.replaceChildren(...wordsOf(card));
    this.actions.replaceChildren(...buttonsOf(card));
  }

  /** Outside a modal dialog the buttons would be inert, and outside a popover a press on them would dismiss it. */
  private raise(hasButtons: boolean, near: Element[]): void {
    const isLayer = (element: Element): boolean => element !== this.host && element.matches(LAYERS);
    const nearby = [...near, focusedElement()].flatMap((element) => (element ? lineageOf(element) : []));
    const layers = [...nearby, ...[...document.querySelectorAll(LAYERS)].reverse()].filter(isLayer);
    const isHome = (layer: Element): boolean => layer.matches(':modal') || nearby.includes(layer);
    const parent = (hasButtons && layers.find(isHome)) || document.documentElement;
    const isCovered = layers.some((layer) => !this.beneath.includes(layer));
    this.beneath = layers;
    if (this.host.parentNode === parent && this.host.matches(':popover-open') && !isCovered) return;
    const focused = this.root.activeElement as HTMLElement | null;
    parent.append(this.host);
    this.host.style.zoom = String(1 / parent.currentCSSZoom);
    this.host.showPopover();
    focused?.focus();
  }

  private dim(holes: Rect[], width: number, height: number): void {
    Object.assign(this.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = this.canvas.getContext('2d') as CanvasRenderingContext2D;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.fillStyle = `rgb(12 16 28 / ${holes.length > 0 ? 0.55 : 0.25})`;
    pen.fillRect(0, 0, width, height);
    Object.assign(pen, { strokeStyle: '#ffc233', lineWidth: 6, lineJoin: 'round' });
    for (const hole of holes) pen.strokeRect(hole.x, hole.y, hole.width, hole.height);
    for (const hole of holes) pen.clearRect(hole.x, hole.y, hole.width, hole.height);
  }
}
