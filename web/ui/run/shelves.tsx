import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Badge } from '../kit/text.js';
import { Mark, type Status, statusOfShot } from '../marks.js';
import { hrefOf, type Route } from '../route.js';
import { type Item, keyOf, type Shelf } from './listing.js';
import { ShotName } from './shot-name.js';

/** As styles/sidebar.css sets them. */
const HEAD_PIXELS = 36;
const ROW_PIXELS = 30;
/** Rows exist only this near the place that is scrolled to, so thousands cost no more than a hundred. */
const REACH_PIXELS = 3000;
const SCROLL_STEP_PIXELS = 500;

export function Shelves({ route, shelves, flaky }: { route: Route; shelves: Shelf[]; flaky: Set<string> }): VNode {
  const list = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const current = keyOf(route);
  useLayoutEffect(() => {
    const row = list.current?.querySelector<HTMLElement>('[aria-current]');
    row?.scrollIntoView({ block: 'nearest' });
    if (list.current?.contains(document.activeElement)) row?.focus();
  }, [current, route.group]);
  const follow = (): void =>
    setScrolled(Math.ceil((list.current?.scrollTop ?? 0) / SCROLL_STEP_PIXELS) * SCROLL_STEP_PIXELS);

  let bottom = 0;
  const shelfOf = ({ id, title, items }: Shelf): VNode => {
    const top = bottom + HEAD_PIXELS;
    bottom = top + items.length * ROW_PIXELS;
    const rows = items.flatMap((item, at) => {
      const isCurrent = item.key === current;
      if (!isCurrent && Math.abs(top + at * ROW_PIXELS - scrolled) > REACH_PIXELS) return [];
      return (
        <li key={item.key} style={{ top: `${at * ROW_PIXELS}px` }} aria-posinset={at + 1} aria-setsize={items.length}>
          <Row item={item} isCurrent={isCurrent} isFlaky={flaky.has(item.shot?.name ?? '')} />
        </li>
      );
    });
    return (
      <div class="shelf" key={id}>
        <a
          class="shelf-head"
          href={hrefOf({ run: route.run, group: id })}
          aria-current={route.group === id || undefined}
        >
          <span class="cut" title={title}>
            {title}
          </span>
          <span class="amount">{items.length}</span>
        </a>
        <ul style={{ height: `${bottom - top}px` }}>{rows}</ul>
      </div>
    );
  };
  return (
    <div class="shelves" ref={list} onScroll={follow}>
      {shelves.map(shelfOf)}
    </div>
  );
}

const FAILED: Status = { label: 'failed', tone: 'bad', icon: 'alert' };
const PASSED: Status = { label: 'passed', tone: 'good', icon: 'check' };

/** Only the current row is a stop of the Tab key, since there may be thousands. */
function Row({
  item: { shot, entry, route },
  isCurrent,
  isFlaky,
}: {
  item: Item;
  isCurrent: boolean;
  isFlaky: boolean;
}): VNode {
  const name = shot ? shot.name : entry.name;
  return (
    <a
      class="row"
      href={hrefOf(route)}
      title={name}
      aria-current={isCurrent || undefined}
      tabIndex={isCurrent ? 0 : -1}
    >
      <Mark status={shot ? statusOfShot(shot) : entry.failed ? FAILED : PASSED} />
      {shot ? <ShotName name={name} /> : <span class="cut">{name}</span>}
      {isFlaky && <Badge tone="accent">flaky</Badge>}
    </a>
  );
}
