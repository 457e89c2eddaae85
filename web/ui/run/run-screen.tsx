import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { RunView } from '../../server/api.js';
import { type Loaded, useLoaded, useWindowEvent } from '../hooks.js';
import { Flow } from '../kit/layout.js';
import { CurrentRun } from '../kit/picture.js';
import { Empty } from '../kit/text.js';
import { Mark, statusOfRun } from '../marks.js';
import { hrefOf, type Route } from '../route.js';
import { titleOfRun } from '../run-facts.js';
import { source } from '../source.js';
import { TopBar } from '../top-bar.js';
import { Unloaded } from '../unloaded.js';
import { BatchDialog } from './batch-dialog.js';
import { preload } from './details.js';
import { ItemView } from './item-view.js';
import { Overview } from './overview.js';
import { Rerun } from './rerun.js';
import { Save } from './save.js';
import { ShelfCard } from './shelf-card.js';
import { Sidebar } from './sidebar.js';
import { ToastArea } from './toast.js';
import { useDecisions } from './use-decisions.js';
import { useReview } from './use-review.js';

export function RunScreen({ id, route }: { id: string; route: Route }): VNode {
  const loaded = useLoaded(id, () => source.run(id));
  // Another tab or the CLI may have decided meanwhile.
  useWindowEvent('focus', loaded.reload);
  if (!loaded.value) return <Unloaded what="This run" loaded={loaded} />;
  return (
    <CurrentRun.Provider value={id}>
      <LoadedRun run={loaded.value} loaded={loaded} route={route} />
    </CurrentRun.Provider>
  );
}

function LoadedRun({ run, loaded, route }: { run: RunView; loaded: Loaded<RunView>; route: Route }): VNode {
  const { value: history } = useLoaded(run.id, async () => {
    // It makes the service read every kept run, so the shot that was asked for goes first.
    const shot = run.groups.flatMap(({ shots }) => shots).find(({ name }) => name === route.shot);
    if (shot) await preload(run.id, shot, false);
    return source.history(run.id);
  });
  const deciding = useDecisions(run.id, loaded);
  const review = useReview(run, route, deciding, history);
  const { all, shelves, flaky, item, shelf, query, batch, setBatch, step } = review;
  const asked = route.shot ?? route.entry ?? route.group;
  const title = item?.shot?.name ?? item?.entry?.name ?? shelf?.title ?? titleOfRun(run);
  useLayoutEffect(() => {
    document.title = `${title} · paintproof`;
  }, [title]);

  return (
    <>
      <TopBar trail={<Trail run={run} />}>
        {run.rerun && <Rerun run={run.id} command={run.rerun} />}
        <Save run={run.id} />
      </TopBar>
      <div class="run" data-showing={asked === undefined ? 'run' : 'item'}>
        <Sidebar {...{ route, shelves, all, flaky, query }} onQuery={review.setQuery} />
        <main class="screen">
          {item && <ItemView {...{ run, item, history }} onStep={step} onDecide={review.decideItem} />}
          {!item && shelf && (
            <Flow key={shelf.id} label="The group">
              <ShelfCard shelf={shelf} isOpen onBatch={setBatch} />
            </Flow>
          )}
          {asked === undefined && <Overview {...{ run, all, shelves }} onStart={() => step(1)} onBatch={setBatch} />}
          {asked !== undefined && !item && !shelf && (
            <>
              <h1 class="unseen">Not found</h1>
              <Empty icon="search" title="Not in this run" text={`It has nothing named "${asked}".`} />
            </>
          )}
          {batch && <BatchDialog batch={batch} onConfirm={review.decideBatch} onClose={() => setBatch()} />}
          <ToastArea deciding={deciding} />
        </main>
      </div>
    </>
  );
}

function Trail({ run }: { run: RunView }): VNode {
  return (
    <>
      {source.isLive ? <a href="#/">{run.project}</a> : <span>{run.project}</span>}
      <a href={hrefOf({ run: run.id })}>
        <Mark status={statusOfRun(run)} />
        <span class="cut">{titleOfRun(run)}</span>
      </a>
    </>
  );
}
