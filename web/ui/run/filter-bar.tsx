import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { useKeys } from '../hooks.js';
import { KeyHint } from '../kit/button.js';
import { Icon } from '../kit/icon.js';
import { FILTERS, type Filter, type Item, passes, type Query } from './listing.js';

export interface FilterBarProps {
  all: Item[];
  flaky: Set<string>;
  query: Query;
  onQuery(query: Query): void;
}

export function FilterBar({ all, flaky, query, onQuery }: FilterBarProps): VNode {
  const search = useRef<HTMLInputElement>(null);
  const amounts = useMemo(
    () =>
      (Object.keys(FILTERS) as Filter[]).map((name) => ({
        name,
        amount: all.filter((item) => passes(item, name, flaky)).length,
      })),
    [all, flaky],
  );
  const offered = amounts.filter(({ name, amount }) => amount > 0 || name === 'open' || name === query.filter);
  const widths = useMemo(() => [...new Set(all.flatMap(({ shot }) => shot?.width || []))].sort((a, b) => a - b), [all]);
  const nextFilter = offered[offered.findIndex(({ name }) => name === query.filter) + 1]?.name ?? 'open';
  useKeys({ '/': () => search.current?.select(), f: () => onQuery({ ...query, filter: nextFilter }) });

  const leave = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    event.stopPropagation();
    if (event.key === 'Escape') onQuery({ ...query, text: '' });
    search.current?.blur();
  };
  // A select that kept the focus would take the next `a` or `r` as the start of an option's name.
  const choose = (select: HTMLSelectElement, changes: Partial<Query>): void => {
    onQuery({ ...query, ...changes });
    if (select.matches(':hover')) select.blur();
  };
  return (
    <search class="filter-bar">
      <label class="field search">
        <Icon name="search" />
        <input
          ref={search}
          type="search"
          aria-label="Search"
          placeholder="Name, selector or file"
          value={query.text}
          onInput={({ currentTarget }) => onQuery({ ...query, text: currentTarget.value })}
          onKeyDown={leave}
        />
        <KeyHint name="/" />
      </label>
      <select
        aria-label="Filter"
        value={query.filter}
        onChange={({ currentTarget }) => choose(currentTarget, { filter: currentTarget.value as Filter })}
      >
        {offered.map(({ name, amount }) => (
          <option key={name} value={name}>{`${FILTERS[name]} (${amount})`}</option>
        ))}
      </select>
      {widths.length > 1 && (
        <select
          aria-label="Width"
          value={query.width ?? ''}
          onChange={({ currentTarget }) => choose(currentTarget, { width: Number(currentTarget.value) || undefined })}
        >
          <option value="">Any width</option>
          {widths.map((width) => (
            <option key={width} value={width}>{`${width} px`}</option>
          ))}
        </select>
      )}
    </search>
  );
}
