import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Button } from '../kit/button.js';
import { Badge, Empty } from '../kit/text.js';
import { Mark, type Status, statusOfShot } from '../marks.js';
import { hrefOf, type Route } from '../route.js';
import { FilterBar, type FilterBarProps } from './filter-bar.js';
import { type Item, keyOf, type Shelf, WHOLE_RUN } from './listing.js';
import { Progress } from './progress.js';
import { ShotName } from './shot-name.js';

interface SidebarProps extends FilterBarProps {
  route: Route;
  shelves: Shelf[];
}

export function Sidebar({ route, shelves, ...filtering }: SidebarProps): VNode {
  const { all, flaky, query, onQuery } = filtering;
  const list = useRef<HTMLDivElement>(null);
  const current = keyOf(route);
  useLayoutEffect(() => {
    const row = list.current?.querySelector<HTMLElement>('[aria-current]');
    row?.scrollIntoView({ block: 'nearest' });
    if (list.current?.contains(document.activeElement)) row?.focus();
  }, [current, route.group]);

  const isWholeRun = query.filter === WHOLE_RUN.filter && !query.text && !query.width;
  return (
    <nav class="sidebar" aria-label="Shots">
      <FilterBar {...filtering} />
      <div class="shelves" ref={list}>
        {shelves.map(({ id, title, items }) => (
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
            <ul>
              {items.map((item) => (
                <Row
                  key={item.key}
                  item={item}
                  isCurrent={item.key === current}
                  isFlaky={flaky.has(item.shot?.name ?? '')}
                />
              ))}
            </ul>
          </div>
        ))}
        {shelves.length === 0 && isWholeRun && all.length > 0 && (
          <Empty icon="check" title="No changes">
            <Button label="List the unchanged shots" onClick={() => onQuery({ ...query, filter: 'all' })} />
          </Empty>
        )}
        {shelves.length === 0 && !isWholeRun && (
          <Empty icon="search" title="Nothing matches">
            <Button label="Clear the filters" onClick={() => onQuery(WHOLE_RUN)} />
          </Empty>
        )}
      </div>
      <Progress items={all} />
    </nav>
  );
}

const FAILED: Status = { label: 'failed', tone: 'bad', icon: 'alert' };
const PASSED: Status = { label: 'passed', tone: 'good', icon: 'check' };

/** Only the current row is a stop of the Tab key, since there may be thousands. */
function Row({ item, isCurrent, isFlaky }: { item: Item; isCurrent: boolean; isFlaky: boolean }): VNode {
  const { shot, entry, route } = item;
  return useMemo(() => {
    const name = shot ? shot.name : entry.name;
    return (
      <li>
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
      </li>
    );
  }, [shot, entry, isCurrent, isFlaky]);
}
