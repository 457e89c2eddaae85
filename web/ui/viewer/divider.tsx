import type { VNode } from 'preact';
import { Icon } from '../kit/icon.js';

const KEY_STEP = 0.05;

/** The slider mode's handle. `share` is its place across the pane, from 0 to 1. */
export function Divider({ share, onMove }: { share: number; onMove(share: number): void }): VNode {
  const drag = (event: PointerEvent): void => {
    event.stopPropagation();
    const handle = event.currentTarget as HTMLElement;
    if (event.type === 'pointerdown') handle.setPointerCapture(event.pointerId);
    const pane = handle.parentElement?.getBoundingClientRect();
    if (pane && handle.hasPointerCapture(event.pointerId)) onMove((event.clientX - pane.left) / pane.width);
  };
  const step = (event: KeyboardEvent): void => {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction) return;
    event.stopPropagation();
    onMove(share + direction * KEY_STEP);
  };
  return (
    <div
      class="divider"
      role="slider"
      tabIndex={0}
      aria-label="Divider between the images"
      aria-valuenow={Math.round(share * 100)}
      style={{ left: `${share * 100}%` }}
      onPointerDown={drag}
      onPointerMove={drag}
      onKeyDown={step}
    >
      <span class="divider-grip">
        <Icon name="left" />
        <Icon name="right" />
      </span>
    </div>
  );
}
