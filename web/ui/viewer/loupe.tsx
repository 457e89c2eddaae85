import type { VNode } from 'preact';
import type { Point } from '../../../support/image/geometry.js';

function colourAt(bitmap: ImageBitmap, { x, y }: Point): string | undefined {
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!context || x < 0 || y < 0 || x >= bitmap.width || y >= bitmap.height) return undefined;
  context.drawImage(bitmap, x, y, 1, 1, 0, 0, 1, 1);
  const channels = [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** One pixel's place, and its colour in each image. */
export function Loupe({ bitmaps, pixel }: { bitmaps: ImageBitmap[]; pixel: Point }): VNode {
  return (
    <p class="loupe" data-testid="loupe">
      {pixel.x}, {pixel.y}
      {bitmaps.map((bitmap, at) => {
        const colour = colourAt(bitmap, pixel);
        return (
          <>
            {at > 0 ? ' → ' : ' '}
            <span class="swatch" style={{ background: colour }} />
            {colour ?? 'outside'}
          </>
        );
      })}
    </p>
  );
}
