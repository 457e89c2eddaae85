import type { VNode } from 'preact';
import type { ListedShot } from '../../server/api.js';
import { Icon } from '../kit/icon.js';
import { useImageUrl } from '../kit/picture.js';
import { Mark, statusOfShot } from '../marks.js';
import { hrefOf, type Route } from '../route.js';
import { ShotName } from './shot-name.js';

/** The image pixels that a thumbnail spans, and its shape as styles/overview.css sets it. */
const SPAN = 440;
const ASPECT = 16 / 10;

/** Percentages of the thumbnail's width, as margins take them. */
function cropOf({ x, y, imageWidth, imageHeight }: NonNullable<ListedShot['focus']>): Record<string, string> {
  const span = Math.min(SPAN, imageWidth);
  const start = (middle: number, length: number, room: number): string =>
    `${(-100 * Math.max(0, Math.min(middle - length / 2, room - length))) / span}%`;
  return {
    width: `${(100 * imageWidth) / span}%`,
    marginLeft: start(x, span, imageWidth),
    marginTop: start(y, span / ASPECT, imageHeight),
  };
}

export function Thumbnail({ shot, route }: { shot: ListedShot; route: Route }): VNode {
  const imageUrl = useImageUrl();
  const status = statusOfShot(shot);
  return (
    <a class="thumbnail" href={hrefOf(route)} title={shot.name}>
      <span class="thumbnail-image">
        {shot.image ? (
          <img
            src={imageUrl(shot.image)}
            alt=""
            loading="lazy"
            decoding="async"
            style={shot.focus && cropOf(shot.focus)}
          />
        ) : (
          <Icon name={status.icon} />
        )}
      </span>
      <span class="thumbnail-name">
        <Mark status={status} />
        <ShotName name={shot.name} />
      </span>
    </a>
  );
}
