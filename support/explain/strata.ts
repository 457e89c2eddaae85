import type { Rect } from '../image/geometry.js';

export const NOTHING = -1;

/**
 * Says which of many overlapping rectangles is on top at each pixel, one row at a time, so its memory
 * does not grow with the image's height. Later rectangles lie on earlier ones.
 */
export class Strata {
  private readonly line: Int32Array;
  private readonly waiting: number[];
  private active: number[] = [];
  private validUntil = 0;

  constructor(
    private readonly rects: Rect[],
    width: number,
  ) {
    this.line = new Int32Array(width);
    this.waiting = [...rects.keys()].filter((at) => this.rect(at).width > 0 && this.rect(at).height > 0);
    this.waiting.sort((a, b) => this.rect(b).y - this.rect(a).y);
  }

  /** Whether row `y` is the same as the last one asked for. */
  isUnchangedAt(y: number): boolean {
    return y < this.validUntil;
  }

  /** For each pixel, a rectangle's index or `NOTHING`. Rows must be asked for from the top down. */
  row(y: number): Int32Array {
    if (this.isUnchangedAt(y)) return this.line;
    const nextTop = (): number => this.rects[this.waiting.at(-1) ?? NOTHING]?.y ?? Number.POSITIVE_INFINITY;
    while (nextTop() <= y) this.active.push(this.waiting.pop() as number);
    this.active = this.active.filter((at) => this.rect(at).y + this.rect(at).height > y).sort((a, b) => a - b);
    this.validUntil = nextTop();
    this.line.fill(NOTHING);
    for (const at of this.active) {
      const { x, y: top, width, height } = this.rect(at);
      this.line.fill(at, Math.max(0, x), Math.max(0, x + width));
      this.validUntil = Math.min(this.validUntil, top + height);
    }
    return this.line;
  }

  private rect(at: number): Rect {
    return this.rects[at] as Rect;
  }
}
