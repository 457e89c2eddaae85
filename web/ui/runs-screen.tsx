import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { count } from '../../support/host/wording.js';
import { useKeys, useLoaded, useWindowEvent } from './hooks.js';
import { Flow } from './kit/layout.js';
import { Callout, Empty } from './kit/text.js';
import { Counts, Mark, statusOfRun } from './marks.js';
import { hrefOf } from './route.js';
import { RunFacts, titleOfRun } from './run-facts.js';
import { source } from './source.js';
import { TopBar } from './top-bar.js';
import { Unloaded } from './unloaded.js';

function focusRun(step: 1 | -1): void {
  const links = [...document.querySelectorAll<HTMLElement>('.run-row')];
  links[Math.max(0, links.indexOf(document.activeElement as HTMLElement) + step)]?.focus();
}

export function RunsScreen(): VNode {
  const loaded = useLoaded('runs', source.runs);
  useWindowEvent('focus', loaded.reload);
  useKeys({ j: () => focusRun(1), k: () => focusRun(-1) });
  useLayoutEffect(() => {
    document.title = 'Runs · paintproof';
  }, []);
  if (!loaded.value) return <Unloaded what="The runs" loaded={loaded} />;

  const { project, runs, unreadable } = loaded.value;
  return (
    <>
      <TopBar trail={<span>{project}</span>} />
      <main class="screen">
        <Flow label="Kept runs">
          <div class="page-head">
            <h1>Runs</h1>
            {runs.length > 0 && <p>{count(runs.length, 'run')}, newest first</p>}
          </div>
          {runs.length > 0 ? (
            <ul class="card runs">
              {runs.map((run) => (
                <li key={run.id}>
                  <a class="run-row" href={hrefOf({ run: run.id })}>
                    <Mark status={statusOfRun(run)} />
                    <b>{titleOfRun(run)}</b>
                    <Counts run={run} />
                    <RunFacts run={run} />
                  </a>
                </li>
              ))}
            </ul>
          ) : (
            <Empty
              icon="image"
              title="No runs yet"
              text={
                'Run `npx paintproof check`, and it appears here.\nFor a run from CI: `npx paintproof review run.zip`'
              }
            />
          )}
          {unreadable.map(({ id, error }) => (
            <Callout key={id} tone="warn" text={error} />
          ))}
        </Flow>
      </main>
    </>
  );
}
