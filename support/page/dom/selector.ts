/** How a person would name the element: `#total`, or `td.total`. It may match others too. */
export function shortSelector(element: Element): string {
  const id = element.getAttribute('id');
  if (id) return `#${CSS.escape(id)}`;
  const classes = [...element.classList].slice(0, 2).map((name) => `.${CSS.escape(name)}`);
  return CSS.escape(element.localName) + classes.join('');
}

/** A chain of short selectors, from the nearest id or class that will do, that matches this element alone in its document or shadow root. */
export function uniqueSelector(element: Element): string {
  const root = element.getRootNode() as Document | ShadowRoot;
  let selector = '';
  for (let step: Element | null = element; step; step = step.parentElement) {
    const own = shortSelector(step);
    const siblings = [...(step.parentNode?.children ?? [])];
    const hasTwin = siblings.some((sibling) => sibling !== step && sibling.matches(own));
    const part = hasTwin ? `${own}:nth-child(${siblings.indexOf(step) + 1})` : own;
    selector = selector ? `${part} > ${selector}` : part;
    // A bare tag or a position may be unique here and match something else on the next page.
    const isAnchored = !hasTwin && own !== step.localName;
    if (isAnchored && root.querySelectorAll(selector).length === 1) break;
  }
  return selector;
}
