import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { atOrigin, intersection, type Rect, type Size } from '../../../support/image/geometry.js';
import type { Camera } from './camera.js';

/** From this zoom on, single pixels are ruled off and their colours are shown. */
export const PIXEL_ZOOM = 8;
/** Shrinking an image well takes most of a frame, so while it moves that waits for this long a rest. */
const REST_MS = 150;

interface LayerProps {
  bitmap: ImageBitmap;
  label: string;
  camera: Camera;
  pane: Size;
  /** Changed regions, tinted. */
  regions: Rect[];
  /** The elements of the cause that is pointed at. */
  outlines: Rect[];
  /** The share of the pane, from the left, where it is not shown. */
  hiddenShare?: number;
}

/** Draws only what the pane shows, so the cost of a frame does not grow with the page. */
export function Layer({ bitmap, label, camera, pane, regions, outlines, hiddenShare = 0 }: LayerProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawn = useRef<{ bitmap: ImageBitmap; at: number }>(null);
  const [width, height] = [Math.round(pane.width * devicePixelRatio), Math.round(pane.height * devicePixelRatio)];
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return undefined;
    const isMoving = drawn.current?.bitmap === bitmap && performance.now() - drawn.current.at < REST_MS;
    drawn.current = { bitmap, at: performance.now() };
    draw(context, bitmap, camera, isMoving ? 'low' : 'medium');
    const timer = isMoving ? setTimeout(() => draw(context, bitmap, camera, 'medium'), REST_MS) : undefined;
    return () => clearTimeout(timer);
  }, [bitmap, camera.x, camera.y, camera.zoom, width, height]);

  // A pane's width may be fractional, and a canvas stretched to it would blur one side of the comparison.
  const canvasSize = pixelStyle({ x: 0, y: 0, width: width / devicePixelRatio, height: height / devicePixelRatio });
  const view = { x: camera.x, y: camera.y, width: pane.width / camera.zoom, height: pane.height / camera.zoom };
  const boxes = (rects: Rect[], kind: string): VNode[] =>
    rects.flatMap((rect) => {
      const isOutside = rect.y > view.y + view.height || rect.y + rect.height < view.y;
      return isOutside ? [] : [<div class={kind} style={pixelStyle(onPane(rect, camera))} />];
    });
  return (
    <div class="layer" style={{ clipPath: hiddenShare ? `inset(0 0 0 ${hiddenShare * 100}%)` : undefined }}>
      <div class="sheet" style={pixelStyle(onPane(atOrigin(bitmap), camera))} />
      <canvas ref={canvas} width={width} height={height} style={canvasSize} role="img" aria-label={label} />
      {boxes(regions, 'region')}
      {boxes(outlines, 'outline')}
    </div>
  );
}

function onPane({ x, y, width, height }: Rect, { zoom, ...origin }: Camera): Rect {
  const [left, top] = [Math.round(-origin.x * zoom), Math.round(-origin.y * zoom)];
  return { x: left + x * zoom, y: top + y * zoom, width: width * zoom, height: height * zoom };
}

function pixelStyle({ x, y, width, height }: Rect): Record<string, string> {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

function draw(
  context: CanvasRenderingContext2D,
  bitmap: ImageBitmap,
  camera: Camera,
  quality: ImageSmoothingQuality,
): void {
  const { width, height } = context.canvas;
  const scale = camera.zoom * devicePixelRatio;
  const part = intersection(atOrigin(bitmap), {
    x: Math.floor(camera.x) - 1,
    y: Math.floor(camera.y) - 1,
    width: width / scale + 3,
    height: height / scale + 3,
  });
  const target = onPane(part, camera);
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.imageSmoothingEnabled = scale < 1 || (camera.zoom < 2 && !Number.isInteger(scale));
  context.imageSmoothingQuality = scale < 0.5 ? quality : 'low';
  context.drawImage(bitmap, part.x, part.y, part.width, part.height, target.x, target.y, target.width, target.height);
  if (camera.zoom < PIXEL_ZOOM) return;
  context.fillStyle = 'rgb(128 128 128 / 0.25)';
  for (let x = 0; x < target.width; x += camera.zoom) context.fillRect(target.x + x, target.y, 1, target.height);
  for (let y = 0; y < target.height; y += camera.zoom) context.fillRect(target.x, target.y + y, target.width, 1);
}
