import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Point, Rect } from '../../../support/image/geometry.js';
import { useKeys, useSize } from '../hooks.js';
import { Empty } from '../kit/text.js';
import { useBitmaps } from './bitmaps.js';
import { Divider } from './divider.js';
import { useGestures } from './gestures.js';
import { Layer, PIXEL_ZOOM } from './layer.js';
import { Loupe } from './loupe.js';
import { MODES, type Mode, useBlink, usePreferences } from './modes.js';
import { Rail } from './rail.js';
import { Toolbar } from './toolbar.js';
import { useCamera } from './use-camera.js';

export interface Side {
  url: string;
  label: string;
  /** Boxes to outline, in image pixels. The first is brought into view. */
  outlines?: Rect[];
}

export interface ViewerProps {
  /** With it there are modes to compare the two in. */
  before?: Side;
  after: Side;
  diffUrl?: string;
  /** What `n` and `p` jump between. */
  regions?: Rect[];
}

const NONE: Rect[] = [];
const DIFF_LABEL = 'Red changed, blue only moved';

/** Fills its parent. It takes the keyboard's viewer keys, so show one at a time. */
export function Viewer({ before, after, diffUrl, regions = NONE }: ViewerProps): VNode {
  const [preferences, prefer] = usePreferences();
  const { mode: preferred, showsRegions, isWide } = preferences;
  const modes = before ? (Object.keys(MODES) as Mode[]).filter((name) => name !== 'diff' || diffUrl) : [];
  const mode = modes.includes(preferred) ? preferred : modes[0];
  const [share, setShare] = useState(0.5);
  const [showsBefore, flip] = useBlink(mode === 'blink');
  const [pointer, setPointer] = useState<Point>();

  const compared = before ? [before, after] : [after];
  const sides = mode === 'diff' && diffUrl ? [...compared, { ...after, url: diffUrl, label: DIFF_LABEL }] : compared;
  const { bitmaps, error } = useBitmaps(sides.map(({ url }) => url));
  const firstPane = useRef<HTMLDivElement>(null);
  const pane = useSize(firstPane);
  const largest = (side: 'width' | 'height'): number => Math.max(...(bitmaps ?? []).map((bitmap) => bitmap[side]));
  const frame = bitmaps && pane && { pane, image: { width: largest('width'), height: largest('height') } };
  const focus = after.outlines?.[0] ?? before?.outlines?.[0];
  const controls = useCamera({ subject: after.url, frame, regions, focus });
  const { camera, steer } = controls;
  const isClose = camera !== undefined && camera.zoom >= PIXEL_ZOOM;
  const gestures = useGestures(steer, (point) => setPointer(isClose ? point : undefined));

  const choose = (name?: Mode): void => (name === 'blink' && mode === name ? flip() : name && prefer({ mode: name }));
  const slide = (to: number): void => setShare(Math.min(Math.max(to, 0), 1));
  useKeys({
    ...Object.fromEntries(modes.map((name, at) => [at + 1, () => choose(name)])),
    '[': () => slide(share - 0.1),
    ']': () => slide(share + 0.1),
  });

  const layer = (at: number, hiddenShare?: number): VNode | undefined => {
    const [side, bitmap] = [sides[at], bitmaps?.[at]];
    if (!side || !bitmap || !camera || !pane) return undefined;
    const isMarked = showsRegions && !focus && (mode !== 'side' || side === after);
    const marks = { regions: isMarked ? regions : NONE, outlines: side.outlines ?? NONE };
    return <Layer {...{ bitmap, camera, pane, hiddenShare, ...marks }} label={side.label} />;
  };
  const shown =
    mode === 'side' || mode === 'slider' ? [0, 1] : [mode === 'blink' && showsBefore ? 0 : sides.length - 1];
  const { x, y } = pointer ?? { x: (pane?.width ?? 0) / 2, y: (pane?.height ?? 0) / 2 };
  const pixel = camera && { x: Math.floor(camera.x + x / camera.zoom), y: Math.floor(camera.y + y / camera.zoom) };

  return (
    <div class="viewer" data-wide={isWide || undefined} aria-busy={!bitmaps && !error}>
      <Toolbar {...{ modes, mode, controls, preferences, prefer }} regions={regions.length} onMode={choose} />
      <div class="captions">
        {shown.map((at) => (
          <span class="caption">
            <b>{sides[at]?.label}</b> {bitmaps?.[at] && `${bitmaps[at].width} × ${bitmaps[at].height}`}
          </span>
        ))}
      </div>
      <div class="stage">
        <div class="pane" ref={firstPane} {...gestures}>
          {layer(shown[0] ?? 0)}
          {mode === 'slider' && layer(1, share)}
          {mode === 'slider' && <Divider share={share} onMove={slide} />}
        </div>
        {mode === 'side' && (
          <div class="pane" {...gestures}>
            {layer(1)}
          </div>
        )}
        {camera && frame && <Rail {...{ camera, frame, regions, steer }} />}
        {isClose && bitmaps && pixel && <Loupe bitmaps={bitmaps.slice(0, compared.length)} pixel={pixel} />}
        {error && !bitmaps && <Empty icon="image" tone="bad" title="This image cannot be shown" text={error.message} />}
      </div>
    </div>
  );
}
