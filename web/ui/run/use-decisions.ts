import { useRef, useState } from 'preact/hooks';
import { count } from '../../../support/host/wording.js';
import type { DecisionRequest, DecisionResult, ListedShot, RunView, Verdict } from '../../server/api.js';
import type { Loaded } from '../hooks.js';
import { go } from '../route.js';
import { request, runPath } from '../source.js';
import { actionsOn } from './actions.js';

export interface Toast {
  text: string;
  isError?: boolean;
  canUndo?: boolean;
}

export interface Deciding {
  /** Whether it was done. A refusal becomes the toast. */
  decide(shots: ListedShot[], verdict: Verdict, reason?: string): Promise<boolean>;
  /** Takes back this tab's last decision, or else the one on `fallback`. */
  undo(fallback?: ListedShot): Promise<void>;
  toast?: Toast;
  dismiss(): void;
}

function wording(shots: ListedShot[], verdict: Verdict): string {
  const actions = actionsOn(shots);
  const verb = verdict === 'pending' ? 'Reopened' : actions[verdict].done;
  return `${verb} ${shots.length === 1 ? shots[0]?.name : count(shots.length, actions.noun)}`;
}

function withStandings(run: RunView, { shots }: DecisionResult): RunView {
  const standings = new Map(shots.map(({ name, standing }) => [name, standing]));
  const updated = (shot: ListedShot): ListedShot =>
    standings.has(shot.name) ? { ...shot, standing: standings.get(shot.name) } : shot;
  return { ...run, groups: run.groups.map((group) => ({ ...group, shots: group.shots.map(updated) })) };
}

/** The page shows a decision only once the service has made it. */
export function useDecisions(id: string, run: Loaded<RunView>): Deciding {
  const [toast, setToast] = useState<Toast>();
  const { current: done } = useRef<{ shots: ListedShot[]; verdict: Verdict }[]>([]);
  const isBusy = useRef(false);

  async function send(shots: ListedShot[], verdict: Verdict, reason?: string, was?: Verdict): Promise<boolean> {
    if (isBusy.current || shots.length === 0) return false;
    isBusy.current = true;
    const seen = shots.map(({ name, image = '', standing }) => ({ name, image, was: was ?? standing?.verdict }));
    try {
      const body: DecisionRequest = { verdict, reason, shots: seen };
      const result = await request<DecisionResult>(`${runPath(id)}/decisions`, 'POST', body);
      run.update((view) => withStandings(view, result));
      setToast({ text: wording(shots, verdict), canUndo: was === undefined && verdict !== 'pending' });
      return true;
    } catch (error) {
      setToast({ text: (error as Error).message, isError: true });
      run.reload();
      return false;
    } finally {
      isBusy.current = false;
    }
  }

  return {
    toast,
    dismiss: () => setToast(undefined),
    async decide(shots, verdict, reason) {
      const isDone = await send(shots, verdict, reason);
      if (isDone) done.push({ shots, verdict });
      return isDone;
    },
    async undo(fallback) {
      if (isBusy.current) return;
      const last = done.pop();
      const [first] = last?.shots ?? [];
      if (!last || !first) {
        if (fallback?.standing && fallback.standing.verdict !== 'pending') await send([fallback], 'pending');
        return;
      }
      // Several shots are only ever decided together from one verdict, so the first speaks for all.
      const isUndone = await send(
        last.shots,
        first.standing?.verdict ?? 'pending',
        first.standing?.reason,
        last.verdict,
      );
      if (isUndone && last.shots.length === 1) go({ run: id, shot: first.name }, { replace: true });
    },
  };
}
