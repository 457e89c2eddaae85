import { overrideStyle, type Undo } from '../dom/override.js';
import { loadImage } from './loading.js';
import { isPicturedVideo, OUT_OF_SIGHT } from './marks.js';

const rewound = new WeakSet<HTMLVideoElement>();

/** One with `autoplay` starts when it is ready and in view, and pauses by itself when it is scrolled away. */
export function rewindVideo(video: HTMLVideoElement): Undo | undefined {
  if (video.paused && (!video.autoplay || rewound.has(video))) return undefined;
  const { currentTime } = video;
  const isMeantToPlay = !video.paused || video.played.length === 0;
  rewound.add(video);
  video.pause();
  video.currentTime = 0;
  return () => {
    rewound.delete(video);
    video.currentTime = currentTime;
    if (isMeantToPlay) video.play().catch(() => {});
  };
}

/**
 * A video's frames reach the screen by a path of their own, and only while it is in the viewport, so a capture may
 * get an old frame or none. This draws each one's present frame as its background, and moves the real one out of sight.
 */
export async function pictureVideos(boxes: Element[]): Promise<(Undo | undefined)[]> {
  const videos = boxes.filter((box) => box instanceof HTMLVideoElement).filter(showsAFrame);
  return Promise.all(videos.filter((video) => !isPicturedVideo(video)).map(picture));
}

function showsAFrame(video: HTMLVideoElement): boolean {
  const showsPoster = video.poster && video.played.length === 0 && video.currentTime === 0 && !rewound.has(video);
  return video.readyState >= video.HAVE_CURRENT_DATA && video.videoWidth > 0 && !showsPoster;
}

const SIZE_FOR_FIT: Record<string, string> = { cover: 'cover', fill: '100% 100%', none: 'auto' };

/** Leaves the video alone when it is another origin's, or a content security policy forbids the image. */
async function picture(video: HTMLVideoElement): Promise<Undo | undefined> {
  const address = frameOf(video);
  if (!address || !(await loadImage(address))) return undefined;
  const { objectFit, objectPosition } = getComputedStyle(video);
  return overrideStyle(video, {
    'background-image': `url("${address}")`,
    'background-size': SIZE_FOR_FIT[objectFit] ?? 'contain',
    'background-position': objectPosition,
    'background-repeat': 'no-repeat',
    'background-origin': 'content-box',
    'object-position': OUT_OF_SIGHT,
  });
}

function frameOf(video: HTMLVideoElement): string | undefined {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: video.videoWidth,
    height: video.videoHeight,
  });
  try {
    canvas.getContext('2d', { willReadFrequently: true })?.drawImage(video, 0, 0);
    return canvas.toDataURL();
  } catch {
    return undefined;
  }
}
