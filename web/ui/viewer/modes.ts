import { useEffect, useState } from 'preact/hooks';

export const MODES = { side: 'Side by side', slider: 'Slider', blink: 'Blink', diff: 'Diff' };
export type Mode = keyof typeof MODES;

const BLINK_MS = 600;

/** How someone likes to look, which lasts from shot to shot. */
const preferences = { mode: (innerWidth < 700 ? 'slider' : 'side') as Mode, showsRegions: true, isWide: false };

export type Preferences = typeof preferences;

export function usePreferences(): [Preferences, (changes: Partial<Preferences>) => void] {
  const [current, setCurrent] = useState({ ...preferences });
  return [current, (changes) => setCurrent({ ...Object.assign(preferences, changes) })];
}

/** Whether the earlier image is up. Flipping by hand stops the timer, and so does a wish for less motion. */
export function useBlink(isOn: boolean): [showsBefore: boolean, flip: () => void] {
  const [blink, setBlink] = useState({ showsBefore: false, isManual: false });
  useEffect(() => {
    if (!isOn) return setBlink({ showsBefore: false, isManual: false });
    if (blink.isManual || matchMedia('(prefers-reduced-motion: reduce)').matches) return undefined;
    const timer = setInterval(
      () => setBlink((old) => (old.isManual ? old : { ...old, showsBefore: !old.showsBefore })),
      BLINK_MS,
    );
    return () => clearInterval(timer);
  }, [isOn, blink.isManual]);
  return [blink.showsBefore, () => setBlink((old) => ({ showsBefore: !old.showsBefore, isManual: true }))];
}

export function prefersDiff(): boolean {
  return preferences.mode === 'diff';
}
