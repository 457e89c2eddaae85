import { useLayoutEffect, useState } from 'preact/hooks';
import type { Rect } from '../../../support/image/geometry.js';
import { useKeys } from '../hooks.js';
import * as cameras from './camera.js';
import type { Steer } from './gestures.js';

const KEY_PAN_PIXELS = 120;

export interface CameraControls {
  camera?: cameras.Camera;
  steer: Steer;
  /** The region last jumped to. */
  region?: number;
  jump(direction: 1 | -1): void;
  zoom(direction: 1 | -1): void;
  fit(): void;
}

interface Scene {
  /** A new one starts the camera afresh. */
  subject: string;
  frame?: cameras.Frame;
  regions: Rect[];
  /** Brought into view whenever it changes. */
  focus?: Rect;
}

/** One camera for every pane, with its keys. Until someone moves it, it follows the pane's size. */
export function useCamera({ subject, frame, regions, focus }: Scene): CameraControls {
  const [state, setState] = useState<{ subject?: string; camera?: cameras.Camera; region?: number }>({});
  const resolve = (from: typeof state, within: cameras.Frame): cameras.Camera =>
    cameras.confined((from.subject === subject && from.camera) || cameras.opening(within, focus ?? regions[0]), within);
  const camera = frame && resolve(state, frame);
  const region = state.subject === subject ? state.region : undefined;

  const steer = (change: Parameters<Steer>[0], toRegion = region): void => {
    if (frame) setState((old) => ({ subject, camera: change(resolve(old, frame), frame), region: toRegion }));
  };
  const jump = (direction: 1 | -1): void => {
    const next = ((region ?? (direction > 0 ? -1 : 0)) + direction + regions.length) % regions.length;
    const box = regions[next];
    if (box) steer((_old, within) => cameras.closeUp(box, within), next);
  };
  const zoomTo = (level: (old: cameras.Camera, within: cameras.Frame) => number): void =>
    steer((old, within) => {
      const anchor = cameras.anchorFor(region === undefined ? (focus ?? regions[0]) : regions[region], old, within);
      return cameras.zoomed(old, level(old, within), anchor, within);
    });
  const zoom = (direction: 1 | -1): void => zoomTo((old) => cameras.nextZoom(old.zoom, direction));
  const fit = (): void => zoomTo((_old, within) => cameras.fitZoom(within));
  const pan = (x: number, y: number) => () => steer((old) => cameras.panned(old, { x, y }));
  const page = 0.9 * (frame?.pane.height ?? 0);

  useLayoutEffect(() => {
    if (focus && frame && camera && !cameras.isInView(focus, camera, frame)) {
      steer((old, within) => cameras.centredOn(focus, old.zoom, within));
    }
  }, [focus]);

  useKeys({
    n: () => jump(1),
    p: () => jump(-1),
    '+': () => zoom(1),
    '=': () => zoom(1),
    '-': () => zoom(-1),
    0: fit,
    ArrowLeft: pan(-KEY_PAN_PIXELS, 0),
    ArrowRight: pan(KEY_PAN_PIXELS, 0),
    ArrowUp: pan(0, -KEY_PAN_PIXELS),
    ArrowDown: pan(0, KEY_PAN_PIXELS),
    PageUp: pan(0, -page),
    PageDown: pan(0, page),
    Home: pan(0, -Number.MAX_SAFE_INTEGER),
    End: pan(0, Number.MAX_SAFE_INTEGER),
  });
  return { camera, steer, region, jump, zoom, fit };
}
