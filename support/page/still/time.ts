import { native } from './native.js';

/** A script that spins until the time changes must get out, so a held clock ticks once in this many reads. */
const READS_PER_TICK = 2000;

let heldAt: number | undefined;
let skew = 0;
let reads = 0;
let isScrollTimed = false;

/** What the page sees as `performance.now()`. */
export function now(): number {
  return heldAt ?? native.performanceNow() + skew;
}

export function isHeld(): boolean {
  return heldAt !== undefined;
}

export function holdTimeAt(time: number): void {
  heldAt = time;
  reads = 0;
}

export function releaseTime(): void {
  skew = now() - native.performanceNow();
  heldAt = undefined;
}

/** Call it whenever the page reads the clock or sets a timer. */
export function noteUseOfTime(): void {
  isScrollTimed ||= window.event?.type === 'scroll';
}

/** A scroll listener has used the clock, as one does to throttle or debounce itself. */
export function throttlesScrolling(): boolean {
  return isScrollTimed;
}

function readByPage(): number {
  noteUseOfTime();
  if (heldAt !== undefined && ++reads > READS_PER_TICK) holdTimeAt(heldAt + 1);
  return now();
}

/** With `startDate`, that is the date when the document starts. Otherwise the date is the real one. */
export function installTime(startDate: number | undefined): void {
  const dateNow = (): number => {
    const time = readByPage();
    if (startDate !== undefined) return Math.floor(startDate + time);
    return Math.floor(native.dateNow() + (heldAt === undefined ? skew : time - native.performanceNow()));
  };
  performance.now = readByPage;
  replaceDate(dateNow);
  if (startDate !== undefined) replaceOtherCalendars(dateNow);
}

function replaceDate(dateNow: () => number): void {
  const RealDate = Date;
  RealDate.now = dateNow;
  window.Date = new Proxy(RealDate, {
    apply: () => new RealDate(dateNow()).toString(),
    construct: (target, args, subclass) => Reflect.construct(target, args.length > 0 ? args : [dateNow()], subclass),
  });
  RealDate.prototype.constructor = Date;
}

type Zoned = Record<'toPlainDate' | 'toPlainTime' | 'toPlainDateTime', () => unknown>;
interface TemporalApi {
  Now: { timeZoneId(): string };
  Instant: { fromEpochMilliseconds(ms: number): { toZonedDateTimeISO(zone: string): Zoned } };
}

/** `Intl` and `Temporal` read the system's clock without going through `Date`. */
function replaceOtherCalendars(dateNow: () => number): void {
  const formats = Intl.DateTimeFormat.prototype;
  const { formatToParts } = formats;
  const boundFormat = Object.getOwnPropertyDescriptor(formats, 'format')?.get;
  formats.formatToParts = function (date = dateNow()) {
    return formatToParts.call(this, date);
  };
  Object.defineProperty(formats, 'format', {
    get() {
      const format = boundFormat?.call(this);
      return (date = dateNow()) => format(date);
    },
  });

  const temporal: TemporalApi | undefined = Reflect.get(window, 'Temporal');
  if (!temporal) return;
  const instant = () => temporal.Instant.fromEpochMilliseconds(dateNow());
  const zoned = (zone = temporal.Now.timeZoneId()): Zoned => instant().toZonedDateTimeISO(zone);
  Object.assign(temporal.Now, {
    instant,
    zonedDateTimeISO: zoned,
    plainDateISO: (zone?: string) => zoned(zone).toPlainDate(),
    plainTimeISO: (zone?: string) => zoned(zone).toPlainTime(),
    plainDateTimeISO: (zone?: string) => zoned(zone).toPlainDateTime(),
  });
}
