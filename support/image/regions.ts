import { areaOf, type Rect, type Size, union } from './geometry.js';

const CELL = 16;
const MOST_REGIONS = 200;

/** Gathers changed pixels into rectangles. Pixels in neighbouring 16 px cells share one. */
export class RegionFinder {
  private readonly columns: number;
  private readonly cells = new Map<number, Rect>();
  /** The row of cells being filled, by column. */
  private band: Rect[] = [];
  private bandRow = -1;

  constructor({ width }: Size) {
    // The spare column keeps the two edges of the image from being neighbours.
    this.columns = Math.ceil(width / CELL) + 1;
  }

  /** Adds the pixels of row `y` from `fromX` up to, but not including, `toX`. */
  addRun(y: number, fromX: number, toX: number): void {
    if (Math.floor(y / CELL) !== this.bandRow) {
      this.bandRow = Math.floor(y / CELL);
      this.band = new Array(this.columns);
    }
    for (let x = fromX; x < toX; ) {
      const column = Math.floor(x / CELL);
      const end = Math.min(toX, (column + 1) * CELL);

      const cell = this.band[column];
      if (cell) {
        const right = Math.max(cell.x + cell.width, end);
        cell.x = Math.min(cell.x, x);
        cell.width = right - cell.x;
        cell.height = y + 1 - cell.y;
      } else {
        this.band[column] = { x, y, width: end - x, height: 1 };
        this.cells.set(this.bandRow * this.columns + column, this.band[column]);
      }
      x = end;
    }
  }

  /** The largest 200, in reading order. Rows must have been added from the top down. */
  regions(): Rect[] {
    const around = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((column) => row * this.columns + column));
    const regions: Rect[] = [];
    for (const [start, first] of this.cells) {
      let region = first;
      for (const pending = [start]; pending.length > 0; ) {
        const key = pending.pop() ?? start;
        for (const offset of around) {
          const cell = this.cells.get(key + offset);
          if (!cell) continue;
          this.cells.delete(key + offset);
          region = union(region, cell);
          pending.push(key + offset);
        }
      }
      regions.push(region);
    }
    const largest = regions.sort((a, b) => areaOf(b) - areaOf(a)).slice(0, MOST_REGIONS);
    return largest.sort((a, b) => a.y - b.y || a.x - b.x);
  }
}
