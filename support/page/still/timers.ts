import { native, nextTask } from './native.js';
import { watchingRequests } from './requests.js';
import { holdTimeAt, isHeld, noteUseOfTime, now, releaseTime } from './time.js';

const FRAME_MS = 20;
/** What the browser makes of shorter delays in a chain of timers. It keeps such a chain finite here too. */
const SHORTEST_CHAINED_DELAY_MS = 4;

interface Timer {
  kind: 'timeout' | 'interval' | 'frame';
  delay: number;
  due: number;
  callback: () => void;
  disarm?: () => void;
}

const timers = new Map<number, Timer>();
let lastId = 0;
let isFastForwarding = false;

function schedule(kind: Timer['kind'], delay: number, callback: () => void): number {
  if (kind === 'timeout') noteUseOfTime();
  const timer: Timer = { kind, delay, due: dueTime(kind, delay), callback };
  timers.set(++lastId, timer);
  if (!isHeld()) arm(lastId, timer);
  return lastId;
}

function dueTime(kind: Timer['kind'], delay: number): number {
  if (kind === 'frame') return (Math.floor(now() / FRAME_MS) + 1) * FRAME_MS;
  const isChained = isFastForwarding || kind === 'interval';
  return now() + (isChained ? Math.max(delay, SHORTEST_CHAINED_DELAY_MS) : delay);
}

function arm(id: number, timer: Timer): void {
  if (timer.kind === 'frame') {
    const handle = native.requestAnimationFrame(() => fire(id, timer));
    timer.disarm = () => native.cancelAnimationFrame(handle);
  } else {
    const handle = native.setTimeout(() => fire(id, timer), Math.ceil(timer.due - now()));
    timer.disarm = () => native.clearTimeout(handle);
  }
}

function fire(id: number, timer: Timer): void {
  if (timer.kind === 'interval') {
    timer.due = dueTime(timer.kind, timer.delay);
    if (!isHeld()) arm(id, timer);
  } else timers.delete(id);
  try {
    timer.callback();
  } catch (error) {
    reportError(error);
  }
}

function cancel(id: number | undefined): void {
  timers.get(Number(id))?.disarm?.();
  timers.delete(Number(id));
}

/** The page's timers run in real time as ever, until `holdTimers`. */
export function installTimers(): void {
  const timerFunction =
    (kind: Timer['kind']) =>
    (handler: TimerHandler, delay = 0, ...args: unknown[]): number =>
      schedule(kind, Math.max(0, delay | 0), () =>
        typeof handler === 'function' ? handler.apply(window, args) : native.setTimeout(handler),
      );
  Object.assign(window, {
    setTimeout: timerFunction('timeout'),
    setInterval: timerFunction('interval'),
    requestAnimationFrame: (callback: FrameRequestCallback) => schedule('frame', 0, () => callback(frameTime())),
    requestIdleCallback: (callback: IdleRequestCallback) =>
      schedule('timeout', 1, () => {
        const end = now() + 50;
        callback({ didTimeout: false, timeRemaining: () => Math.max(0, end - performance.now()) });
      }),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
    cancelIdleCallback: cancel,
  });
}

/** All callbacks of one real frame get the same time, as they do natively. */
function frameTime(): number {
  return isHeld() ? now() : Number(document.timeline.currentTime) + Math.round(now() - native.performanceNow());
}

export function holdTimers(): void {
  holdTimeAt(now());
  for (const timer of timers.values()) timer.disarm?.();
}

export function releaseTimers(): void {
  if (!isHeld()) return;
  releaseTime();
  for (const [id, timer] of timers) arm(id, timer);
}

/** A held clock moves only from timer to timer. This gives it one to move to. */
export function markTime(time: number): void {
  schedule('timeout', time - now(), () => {});
}

/**
 * Runs the held timers and frames in order, without waiting. Says whether any ran.
 * It stops after one that starts a request: the response has to arrive before any later timer, or the two would race.
 * @param patience Timers with this delay or more, such as a toast's dismissal, stay where they are.
 * @param until The clock's last stop, so that what repeats for ever ends at the same point each time.
 */
export function runTimers(patience: number, until: number): Promise<boolean> {
  return watchingRequests((hasRequested) => fastForward(patience, until, hasRequested));
}

async function fastForward(patience: number, until: number, shouldPause: () => boolean): Promise<boolean> {
  const startedAt = now();
  let ranAny = false;
  isFastForwarding = true;
  for (let batch = nextDue(patience, until); batch.length > 0; batch = nextDue(patience, until)) {
    for (const [id, timer] of batch) {
      if (!timers.has(id)) continue;
      holdTimeAt(Math.max(now(), timer.due));
      fire(id, timer);
      await nextTask();
    }
    ranAny = true;
    if (shouldPause()) break;
  }
  isFastForwarding = false;
  for (const timer of timers.values()) {
    if (timer.delay >= patience) timer.due = Math.min(timer.due + now() - startedAt, now() + timer.delay);
  }
  return ranAny;
}

function nextDue(patience: number, until: number): [number, Timer][] {
  const eligible = [...timers].filter(([, { delay, due }]) => delay < patience && due <= until);
  const earliest = eligible.reduce((time, [, { due }]) => Math.min(time, due), until);
  return eligible.filter(([, { due }]) => due === earliest);
}
