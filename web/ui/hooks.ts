import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Size } from '../../support/image/geometry.js';

export interface Loaded<T> {
  value?: T;
  error?: Error;
  /** Keeps the old value on show until the new one is there. */
  reload(): void;
  update(change: (value: T) => T): void;
}

/** Never gives the value of another `key`, and drops an answer that a later load or update has overtaken. */
export function useLoaded<T>(key: string, load: () => Promise<T>): Loaded<T> {
  const [state, setState] = useState<{ key?: string; value?: T; error?: Error }>({});
  const turn = useRef(0);
  const reload = (): void => {
    const mine = ++turn.current;
    load().then(
      (value) => mine === turn.current && setState({ key, value }),
      (error: Error) => mine === turn.current && setState((old) => ({ ...(old.key === key ? old : { key }), error })),
    );
  };
  useLayoutEffect(reload, [key]);
  const update = (change: (value: T) => T): void => {
    turn.current++;
    setState((old) => ({ key: old.key, value: old.value && change(old.value) }));
  };
  return { ...(state.key === key ? state : {}), reload, update };
}

export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  handler: (event: WindowEventMap[Type]) => void,
): void {
  const latest = useRef(handler);
  latest.current = handler;
  useLayoutEffect(() => {
    const listener = (event: WindowEventMap[Type]): void => latest.current(event);
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  }, [type]);
}

const TYPING = 'input:not([type=range], [type=checkbox]), textarea, select';

/** Single-key shortcuts, by `KeyboardEvent.key`. They rest while someone types and while a dialog is open. */
export function useKeys(keys: Record<string, ((event: KeyboardEvent) => void) | undefined>): void {
  useWindowEvent('keydown', (event) => {
    const action = keys[event.key];
    const target = event.target as Element;
    const isTaken = target.matches(TYPING) || (target.matches('input') && event.key.startsWith('Arrow'));
    if (!action || isTaken || event.ctrlKey || event.metaKey || document.querySelector('dialog[open]')) return;
    if (event.altKey && event.key.startsWith('Arrow')) return;
    event.preventDefault();
    action(event);
  });
}

export function useSize(element: RefObject<HTMLElement | null>): Size | undefined {
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const node = element.current;
    if (!node) return undefined;
    const measure = (): void => {
      const { clientWidth: width, clientHeight: height } = node;
      setSize((old) => (old?.width === width && old.height === height ? old : { width, height }));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(node);
    measure();
    return () => observer.disconnect();
  }, [element]);
  return size;
}
