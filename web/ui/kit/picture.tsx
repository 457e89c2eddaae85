import { createContext, type VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { source } from '../source.js';
import { Callout } from './text.js';

/** The id of the run on show. */
export const CurrentRun = createContext('');

export function useImageUrl(): (id: string) => string {
  const run = useContext(CurrentRun);
  return (id) => source.imageUrl(run, id);
}

/** One of the run's images, no wider than its place. For pan and zoom, use `Viewer`. */
export function Picture({ image, alt, caption }: { image: string; alt: string; caption?: string }): VNode {
  const src = useImageUrl()(image);
  const [missing, setMissing] = useState<string>();
  if (missing === src) return <Callout tone="bad" text={`The run has lost this picture: ${alt}`} />;
  return (
    <figure class="picture">
      <img src={src} alt={alt} onError={() => setMissing(src)} />
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}
