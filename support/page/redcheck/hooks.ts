type Call = (receiver: never, args: unknown[], original: () => unknown) => unknown;

/** Wraps methods and accessors. A proxy keeps their names and their native look. */
export function intercept(owner: object, names: string, call: Call): void {
  const handler: ProxyHandler<() => unknown> = {
    apply: (target, receiver, args) => call(receiver as never, args, () => Reflect.apply(target, receiver, args)),
  };
  for (const name of names.split(/\s+/)) {
    const descriptor = Object.getOwnPropertyDescriptor(owner, name);
    if (!descriptor) continue;
    for (const part of ['value', 'get', 'set'] as const) {
      if (descriptor[part]) descriptor[part] = new Proxy(descriptor[part], handler);
    }
    Object.defineProperty(owner, name, descriptor);
  }
}

/** Calls `listener` before any script gets an answer that depends on the cascade. */
export function beforeStyleIsRead(listener: () => void): void {
  const readers: [object, string][] = [
    [window, 'getComputedStyle scroll scrollTo scrollBy scrollX scrollY'],
    [Document.prototype, 'elementFromPoint elementsFromPoint getAnimations'],
    [
      Element.prototype,
      `getBoundingClientRect getClientRects checkVisibility computedStyleMap getAnimations
       clientWidth clientHeight clientTop clientLeft scrollWidth scrollHeight scrollTop scrollLeft
       scroll scrollTo scrollBy scrollIntoView`,
    ],
    [HTMLElement.prototype, 'offsetWidth offsetHeight offsetTop offsetLeft offsetParent innerText focus'],
    [HTMLImageElement.prototype, 'width height'],
    [SVGGraphicsElement.prototype, 'getBBox getScreenCTM'],
    [Range.prototype, 'getBoundingClientRect getClientRects'],
    [CSSStyleDeclaration.prototype, 'getPropertyValue'],
    [CSSStyleSheet.prototype, 'cssRules rules'],
  ];
  for (const [owner, names] of readers) {
    intercept(owner, names, (_receiver, _args, original) => {
      listener();
      return original();
    });
  }
}

let depth = 0;

/** Runs work of ours, which must not set the hooks off again. */
export function quietly<T>(work: () => T): T {
  depth++;
  try {
    return work();
  } finally {
    depth--;
  }
}

export function isQuiet(): boolean {
  return depth > 0;
}
