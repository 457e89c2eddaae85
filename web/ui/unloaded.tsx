import type { VNode } from 'preact';
import type { Loaded } from './hooks.js';
import { Button } from './kit/button.js';
import { Empty } from './kit/text.js';
import { TopBar } from './top-bar.js';

/** A whole screen whose data is still on its way, or did not come. */
export function Unloaded({ what, loaded }: { what: string; loaded: Pick<Loaded<unknown>, 'error' | 'reload'> }): VNode {
  return (
    <>
      <TopBar />
      <main class="screen" aria-busy={!loaded.error}>
        <h1 class="unseen">{what}</h1>
        {loaded.error && (
          <Empty icon="alert" tone="bad" title={`${what} cannot be shown`} text={loaded.error.message}>
            <div class="actions">
              <Button label="Try again" tone="primary" onClick={loaded.reload} />
              <a class="button" href="#/">
                All runs
              </a>
            </div>
          </Empty>
        )}
      </main>
    </>
  );
}
