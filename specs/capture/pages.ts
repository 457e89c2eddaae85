import { encodePng } from '../../support/image/png.js';
import { block, html } from '../helpers/studio.js';

export const RED_PNG = encodePng({ width: 20, height: 20, data: Buffer.alloc(1600, Buffer.from([255, 0, 0, 255])) });

/** Red is a lazy image. Green and magenta show only while in view, by observer and by scroll listener. */
export const LAZY_PAGE = html(`${block('#eee', 8000)}
  <img loading=lazy src=/red.png style="display:block">
  <div id=observed style="height:40px"></div>
  <div style="content-visibility:auto">${block('#0000ff')}</div>
  <style>#listened{height:40px;transition:1s}#listened.in{background:#ff00ff}</style><div id=listened></div>
  ${block('#eee', 1000)}
  <script>
    new IntersectionObserver(([entry]) => (observed.style.background = entry.isIntersecting ? '#00ff00' : '')).observe(observed);
    addEventListener('scroll', () => listened.classList.toggle('in', listened.getBoundingClientRect().top < innerHeight));
  </script>`);

/** Two frames of 20 ms: red, then blue. */
export const BLINKING_GIF = Buffer.from(
  '47494638396101000100800000ff00000000ff21ff0b4e45545343415045322e300301000000' +
    '21f90400020000002c0000000001000100000202440100' +
    '21f90400020000002c00000000010001000002024c01003b',
  'hex',
);
