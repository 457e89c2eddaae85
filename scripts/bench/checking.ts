import { type Timed, timeNode } from './measure.js';
import { CLI } from './project.js';

export interface TimedCheck extends Timed {
  shots: { name: string; outcome: string; causes: unknown[] }[];
  failed: number;
}

export function timeCheck(project: string, ...args: string[]): TimedCheck {
  const run = timeNode(project, [CLI, 'check', '--json', ...args]);
  const { shots, error }: Pick<TimedCheck, 'shots'> & { error?: string } = JSON.parse(run.stdout);
  if (error) throw new Error(error);
  return { ...run, shots, failed: shots.filter(({ outcome }) => outcome !== 'same').length };
}

/** Draws and approves every shot. One that is unstable gets no golden, and so fails each later check. */
export function recordGoldens(project: string, ...args: string[]): TimedCheck {
  const run = timeCheck(project, ...args);
  timeNode(project, [CLI, 'approve', '--all']);
  return run;
}
