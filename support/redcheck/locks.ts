import type { Plan } from './plan.js';

/**
 * Playwright's locks for a test in a round. A test never runs beside itself, as it never does in its suite.
 * And since a worker must start anew for each round, a round stays in one worker while the later rounds
 * have enough for the others.
 */
export function lockNamer(
  tests: NonNullable<Plan['tests']>,
  workers: number,
): (key: string, round: number) => string[] {
  const msOfRounds: number[] = [];
  for (const { tasks, usualMs } of Object.values(tests)) {
    for (const [round, task] of tasks.entries()) msOfRounds[round] = (msOfRounds[round] ?? 0) + (task ? usualMs : 0);
  }
  const staysInOneWorker = msOfRounds.map(
    (ms, round) => msOfRounds.slice(round + 1).reduce((sum, later) => sum + later, 0) >= ms * (workers - 1),
  );
  return (key, round) => [`paintproof ${key}`, ...(staysInOneWorker[round] ? [`paintproof round ${round}`] : [])];
}
