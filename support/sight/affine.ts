import type { Matrix, Point, Rect } from '../image/geometry.js';
import { boundsOf } from '../image/geometry.js';

export function mapPoint([a, b, c, d, e, f]: Matrix, { x, y }: Point): Point {
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

/** The bounds of the rectangle's image. */
export function mapRect(matrix: Matrix, { x, y, width, height }: Rect): Rect {
  const corners = [x, x + width].flatMap((cornerX) =>
    [y, y + height].map((cornerY) => mapPoint(matrix, { x: cornerX, y: cornerY })),
  );
  return boundsOf(corners.map((corner) => ({ ...corner, width: 0, height: 0 })));
}

/** Applies `inner`, then `outer`. */
export function compose(outer: Matrix, [a, b, c, d, e, f]: Matrix): Matrix {
  const { x, y } = mapPoint(outer, { x: e, y: f });
  const [p, q, r, s] = outer;
  return [p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, x, y];
}

export function invert([a, b, c, d, e, f]: Matrix): Matrix {
  const scale = a * d - b * c || 1;
  return [d / scale, -b / scale, -c / scale, a / scale, (c * f - d * e) / scale, (b * e - a * f) / scale];
}
