import type { VNode } from 'preact';

/** Where it is too long, the folders give way first, since the end of a name tells shots apart. */
export function ShotName({ name }: { name: string }): VNode {
  const [, folders, stem = name, width] = /^(.*\/)?([^/]+?)(@\d+)?$/s.exec(name) ?? [];
  return (
    <span class="shot-name">
      {folders && <span class="cut folders">{folders}</span>}
      <span class="cut">{stem}</span>
      {width && <span class="width">{width}</span>}
    </span>
  );
}
