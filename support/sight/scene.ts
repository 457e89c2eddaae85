import { setTimeout as delay } from 'node:timers/promises';
import type { Frame, Page } from 'playwright-core';
import { screenshot } from '../browser/cdp.js';
import type { Matrix, Point } from '../image/geometry.js';
import { areaOf, boundsOf, inflate, intersection, type Rect, snapped } from '../image/geometry.js';
import { decodePng, type Pixels } from '../image/png.js';
import type { Cause, Clip, Look, Part, Survey } from '../page/sight/types.js';
import { compose, invert, mapPoint, mapRect } from './affine.js';
import { type Chain, inPage } from './target.js';

/** A frame that is out of sight gets no frames drawn, so the wait for them has to end. */
const FRAME_PATIENCE_MS = 500;

/** One document on the way from the subject to the page. */
export class Level {
  constructor(
    readonly frame: Frame,
    readonly survey: Survey,
    private readonly matrix: Matrix,
  ) {}

  toPage(rect: Rect): Rect {
    return mapRect(this.matrix, rect);
  }

  fromPage(point: Point): Point {
    return mapPoint(invert(this.matrix), point);
  }

  rectFromPage(rect: Rect): Rect {
    return mapRect(invert(this.matrix), rect);
  }

  placed(cause: Cause): Cause {
    return cause.rect ? { ...cause, rect: this.toPage(cause.rect) } : cause;
  }
}

/** A subject held still for captures. Rectangles are in CSS pixels from the top left of the page's document. */
export class Scene {
  readonly page: Page;
  readonly levels: Level[] = [];
  readonly subject: Level;
  readonly parts: Part[];
  /** Innermost first. */
  readonly clips: (Clip & { level: Level; index: number })[];
  /** All that the subject may paint. */
  readonly area: Rect;
  /** What the clips and the viewport leave of the page. */
  readonly view: Rect;
  /** The part of `area` that is in `view`. */
  readonly shot: Rect;
  private look: Look = 'plain';

  constructor(chain: Chain, surveys: Survey[]) {
    this.page = chain[0].frame.page();
    const { x = 0, y = 0 } = surveys.at(-1)?.scroll ?? {};
    let matrix: Matrix = [1, 0, 0, 1, x, y];
    for (const [index, survey] of [...surveys.entries()].reverse()) {
      this.levels.unshift(new Level(chain[index]?.frame as Frame, survey, matrix));
      if (survey.content) matrix = compose(matrix, survey.content);
    }
    this.subject = this.levels[0] as Level;
    this.parts = this.subject.survey.parts.map(({ rect, fill }) => ({ rect: this.subject.toPage(rect), fill }));
    this.clips = this.levels.flatMap((level) =>
      level.survey.clips.map(({ rect, corners }, index) => ({
        rect: snapped(level.toPage(rect)),
        corners: corners.map((corner) => level.toPage(corner)),
        level,
        index,
      })),
    );
    const bounds = boundsOf(this.parts.map(({ rect }) => rect));
    // A box thinner than a pixel is still drawn.
    this.area = areaOf(bounds) > 0 && areaOf(snapped(bounds)) === 0 ? snapped(inflate(bounds, 0.5)) : snapped(bounds);
    this.view = this.clips.map(({ rect }) => rect).reduce(intersection);
    this.shot = intersection(this.area, this.view);
  }

  async capture(look: Look, rect = this.shot): Promise<Pixels> {
    if (look !== this.look) await inPage.call(this.subject.frame, 'show', look);
    this.look = look;
    // A capture waits for the main frame alone, and another origin's frame is drawn by another process.
    for (const { frame } of this.levels.slice(0, -1)) {
      await Promise.race([inPage.call(frame, 'painted'), delay(FRAME_PATIENCE_MS, undefined, { ref: false })]);
    }
    return decodePng(await this.unlessReplaced(screenshot(this.page, rect, 1)));
  }

  /** Chromium never answers a capture that a navigation overtakes. */
  private unlessReplaced<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const confirm = (): unknown => inPage.call(this.page, 'confirmStage').catch(fail);
      const fail = (error: unknown): void => {
        this.page.off('framenavigated', confirm);
        reject(error);
      };
      this.page.on('framenavigated', confirm);
      work.then(resolve, fail).then(() => this.page.off('framenavigated', confirm));
    });
  }

  /** Makes changes to the stages, which drop the subject's look. */
  async rearrange<T>(change: () => Promise<T>): Promise<T> {
    if (this.look !== 'plain') await inPage.call(this.subject.frame, 'show', 'plain');
    this.look = 'plain';
    return change();
  }

  async takeBack(amount?: number): Promise<void> {
    await this.rearrange(() => Promise.all(this.levels.map(({ frame }) => inPage.call(frame, 'takeBack', amount))));
  }
}
