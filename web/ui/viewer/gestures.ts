import type { HTMLAttributes } from 'preact';
import { useRef } from 'preact/hooks';
import type { Point } from '../../../support/image/geometry.js';
import { type Camera, type Frame, fitZoom, panned, zoomed } from './camera.js';

export type Steer = (change: (camera: Camera, frame: Frame) => Camera) => void;

const LINE_PIXELS = 32;

export function pointIn(event: MouseEvent): Point {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/** A pane's handlers: drag and wheel pan; a pinch, Ctrl with the wheel and a double click zoom. */
export function useGestures(steer: Steer, onPoint: (point?: Point) => void): HTMLAttributes<HTMLDivElement> {
  const { current: touches } = useRef(new Map<number, Point>());
  const zoomBy = (factor: number, anchor: Point): void =>
    steer((camera, frame) => zoomed(camera, camera.zoom * factor, anchor, frame));
  const release = ({ pointerId }: PointerEvent): unknown => touches.delete(pointerId);
  return {
    onPointerDown(event) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      touches.set(event.pointerId, pointIn(event));
    },
    onPointerMove(event) {
      const [from, to] = [touches.get(event.pointerId), pointIn(event)];
      onPoint(to);
      if (!from) return;
      touches.set(event.pointerId, to);
      const other = [...touches.values()].find((touch) => touch !== to);
      const reach = ({ x, y }: Point): number => Math.hypot(x - (other?.x ?? 0), y - (other?.y ?? 0)) || 1;
      if (other) zoomBy(reach(to) / reach(from), other);
      else steer((camera) => panned(camera, { x: from.x - to.x, y: from.y - to.y }));
    },
    onPointerUp: release,
    onPointerCancel: release,
    onPointerLeave: () => onPoint(),
    onWheel(event) {
      event.preventDefault();
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
      const [x, y] = [event.deltaX * unit, event.deltaY * unit];
      if (event.ctrlKey || event.metaKey)
        zoomBy(2 ** (-Math.sign(y) * Math.min(Math.abs(y) / 60, 0.5)), pointIn(event));
      else steer((camera) => panned(camera, event.shiftKey && x === 0 ? { x: y, y: 0 } : { x, y }));
    },
    onDblClick(event) {
      const anchor = pointIn(event);
      steer((camera, frame) => zoomed(camera, camera.zoom >= 8 ? fitZoom(frame) : camera.zoom * 4, anchor, frame));
    },
  };
}
