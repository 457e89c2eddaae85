import type { VNode } from 'preact';
import { Button } from '../kit/button.js';
import { Empty } from '../kit/text.js';
import type { Route } from '../route.js';
import { FilterBar, type FilterBarProps } from './filter-bar.js';
import { type Shelf, WHOLE_RUN } from './listing.js';
import { Progress } from './progress.js';
import { Shelves } from './shelves.js';

interface SidebarProps extends FilterBarProps {
  route: Route;
  shelves: Shelf[];
}

export function Sidebar({ route, shelves, ...filtering }: SidebarProps): VNode {
  return (
    <nav class="sidebar" aria-label="Shots">
      <FilterBar {...filtering} />
      {shelves.length > 0 ? (
        <Shelves route={route} shelves={shelves} flaky={filtering.flaky} />
      ) : (
        <Unlisted {...filtering} />
      )}
      <Progress items={filtering.all} />
    </nav>
  );
}

function Unlisted({ all, query, onQuery }: FilterBarProps): VNode | null {
  if (all.length === 0) return null;
  const isFiltered = query.filter !== WHOLE_RUN.filter || query.text || query.width;
  return isFiltered ? (
    <Empty icon="search" title="Nothing matches">
      <Button label="Clear the filters" onClick={() => onQuery(WHOLE_RUN)} />
    </Empty>
  ) : (
    <Button label="List the unchanged shots" onClick={() => onQuery({ ...query, filter: 'all' })} />
  );
}
