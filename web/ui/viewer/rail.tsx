import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Rect } from '../../../support/image/geometry.js';
import type { Camera, Frame } from './camera.js';
import { pointIn, type Steer } from './gestures.js';

interface RailProps {
  camera: Camera;
  frame: Frame;
  regions: Rect[];
  steer: Steer;
}

/** A scroll bar that marks where on the page the changes are. The keyboard has the arrow keys for it. */
export function Rail({ camera, frame: { image, pane }, regions, steer }: RailProps): VNode {
  const span = (from: number, length: number): Record<string, string> => {
    const [start, end] = [Math.max(0, from / image.height), Math.min(1, (from + length) / image.height)];
    return { top: `${start * 100}%`, height: `${(end - start) * 100}%` };
  };
  const marks = useMemo(
    () => regions.map(({ y, height }) => <div class="rail-mark" style={span(y, height)} />),
    [regions, image.height],
  );
  const drag = (event: PointerEvent): void => {
    if (event.buttons !== 1) return;
    const rail = event.currentTarget as HTMLElement;
    rail.setPointerCapture(event.pointerId);
    const middle = (pointIn(event).y / rail.clientHeight) * image.height;
    steer((old) => ({ ...old, y: middle - pane.height / old.zoom / 2 }));
  };
  return (
    <div class="rail" aria-hidden="true" onPointerDown={drag} onPointerMove={drag}>
      {pane.height < image.height * camera.zoom && (
        <div class="rail-thumb" style={span(camera.y, pane.height / camera.zoom)} />
      )}
      {marks}
    </div>
  );
}
