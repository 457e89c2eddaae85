import { overrideStyle, type Undo, undoAll } from './override.js';
import { subtreeOf } from './tree.js';

export type Declarations = Record<string, string>;

export interface Restyling {
  element: Element;
  pseudo?: string;
  style: Declarations;
}

const NO_TRANSITION = { 'transition-duration': '0s', 'transition-delay': '0s' };

/**
 * Restyles with animations, which change no attribute, start no transition and pass any content security
 * policy. Only what they cannot set, such as a property that the page marks `!important`, is set inline.
 */
export function restyle(changes: Restyling[]): Undo {
  const before = changes.map(computedValues);
  const animations = changes.map(hold);
  const refused = changes.map((change, index): Restyling => {
    const after = computedValues(change);
    const entries = Object.entries(change.style).filter(
      ([, value], at) => after[at] === before[index]?.[at] && after[at] !== value,
    );
    return { ...change, style: Object.fromEntries(entries) };
  });
  const undoForced = force(refused.filter(({ style }) => Object.keys(style).length > 0));
  return () => {
    undoForced();
    for (const animation of animations) animation.cancel();
  };
}

function computedValues({ element, pseudo, style }: Restyling): string[] {
  const computed = getComputedStyle(element, pseudo);
  return Object.keys(style).map((name) => computed.getPropertyValue(name));
}

function hold({ element, pseudo, style }: Restyling): Animation {
  const camelCase = (name: string): string => name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  const frame = Object.fromEntries(Object.entries(style).map(([name, value]) => [camelCase(name), value]));
  const animation = element.animate([frame, frame], { duration: 1, pseudoElement: pseudo });
  // Setting the time completes the pause at once.
  animation.pause();
  animation.currentTime = 0;
  return animation;
}

/** Restyles inline, with no transition on the way there or back. */
export function force(changes: Restyling[]): Undo {
  const inline = changes.filter(({ pseudo }) => !pseudo);
  // Descendants inherit text colours, and would start transitions of their own.
  const affected = inline.flatMap(({ element, style }) =>
    Object.keys(style).some((name) => /text|^color/.test(name)) ? subtreeOf(element) : element,
  );
  const animated = [...new Set(affected)].filter((element) => /[1-9]/.test(getComputedStyle(element).transition));
  const computeStyles = (): unknown => animated.map((element) => getComputedStyle(element).color);
  return undoAll([
    ...[...new Set([...animated, ...inline.map(({ element }) => element)])].map(rememberAttribute),
    ...animated.map((element) => overrideStyle(element, NO_TRANSITION)),
    // The old values must be computed before transitions come back, or they would be animated to.
    computeStyles,
    ...inline.map(({ element, style }) => overrideStyle(element, style)),
  ]);
}

/** The CSSOM rewrites the attribute in its own spelling. */
function rememberAttribute(element: Element): Undo {
  const { style } = element as HTMLElement;
  const [spelling, meaning] = [element.getAttribute('style'), style?.cssText];
  return () => {
    if (spelling === null || !meaning || spelling === meaning || style.cssText !== meaning) return;
    element.setAttribute('style', spelling);
  };
}

/** Costly: it restyles the whole document, twice. */
export function adoptRules(roots: (Document | ShadowRoot)[], css: string): Undo {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  for (const root of roots) root.adoptedStyleSheets.push(sheet);
  return () => {
    for (const root of roots) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  };
}
