export type Undo = () => void;

/** Sets `!important` inline styles through the CSSOM, which no content security policy blocks. */
export function overrideStyle(element: Element, declarations: Record<string, string>): Undo {
  const { style } = element as HTMLElement;
  if (!style) return () => {};
  const hadAttribute = element.hasAttribute('style');
  const originals = Object.keys(declarations).map(
    (name) => [name, style.getPropertyValue(name), style.getPropertyPriority(name)] as const,
  );
  for (const [name, value] of Object.entries(declarations)) style.setProperty(name, value, 'important');
  return () => {
    for (const [name, value, priority] of originals) style.setProperty(name, value, priority);
    // Reading the attribute first matters: Blink writes it lazily, and would bring it back empty.
    if (!hadAttribute && element.getAttribute('style') === '') element.removeAttribute('style');
  };
}

export function overrideAttribute(element: Element, name: string, value: string): Undo {
  const original = element.getAttribute(name);
  element.setAttribute(name, value);
  return () => (original === null ? element.removeAttribute(name) : element.setAttribute(name, original));
}

export function undoAll(undos: Undo[]): Undo {
  return () => {
    for (const undo of undos.splice(0).reverse()) undo();
  };
}
