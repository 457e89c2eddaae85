export const TOP_LAYER = ':modal, :popover-open';

const closedRoots = new WeakMap<Element, ShadowRoot>();

/** From now on, `shadowRootOf` in this bundle also finds the closed roots that scripts attach. */
export function installClosedRootLog(): void {
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    if (root.mode === 'closed') closedRoots.set(this, root);
    return root;
  };
}

function shadowRootOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element);
}

/** Every element under `root`, through shadow roots, parents first. */
export function allElements(root: ParentNode = document): Element[] {
  const found: Element[] = [];
  const visit = (scope: ParentNode): void => {
    for (const element of scope.querySelectorAll('*')) {
      found.push(element);
      visitShadow(element);
    }
  };
  const visitShadow = (host: Element): void => {
    const shadow = shadowRootOf(host);
    if (shadow) visit(shadow);
  };
  if (root instanceof Element) visitShadow(root);
  visit(root);
  return found;
}

export function rootsOf(elements: Element[]): (Document | ShadowRoot)[] {
  return [document, ...elements.flatMap((element) => shadowRootOf(element) ?? [])];
}

/** The parent in the tree that is laid out: through slots and shadow hosts. */
export function parentOf(element: Element): Element | null {
  const parent = element.assignedSlot ?? element.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** Nearest first. */
export function ancestorsOf(element: Element): Element[] {
  const ancestors: Element[] = [];
  for (let parent = parentOf(element); parent; parent = parentOf(parent)) ancestors.push(parent);
  return ancestors;
}

export function focusedElement(): Element | null {
  const innermost = (focused: Element | null): Element | null => {
    const inner = focused && shadowRootOf(focused)?.activeElement;
    return inner ? innermost(inner) : focused;
  };
  return innermost(document.activeElement);
}

/** The children in the tree that is laid out: through slots and open shadow roots. */
function childNodesOf(element: Element): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes];
}

export function childrenOf(element: Element): Element[] {
  return childNodesOf(element).filter((node) => node instanceof Element);
}

export function ownTextOf(element: Element): Text[] {
  return childNodesOf(element).filter(
    (node): node is Text => node.nodeType === node.TEXT_NODE && /\S/.test(node.nodeValue ?? ''),
  );
}

export function subtreeOf(element: Element): Element[] {
  const found = [element];
  for (const parent of found) for (const child of childrenOf(parent)) found.push(child);
  return found;
}

export function lineageOf(element: Element): Element[] {
  return [element, ...ancestorsOf(element)];
}

/** The element and the ancestors whose effects apply to it. The top layer escapes the rest. */
export function paintedLineageOf(element: Element): Element[] {
  const lineage = lineageOf(element);
  return lineage.slice(0, lineage.findIndex((member) => member.matches(TOP_LAYER)) + 1 || undefined);
}
