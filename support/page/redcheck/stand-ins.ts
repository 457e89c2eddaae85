const standIns = new Map<HTMLLinkElement, HTMLLinkElement>();

/**
 * A page may read another origin's sheet only if it was fetched with CORS, which the driver then allows.
 * Reloading the link itself would leave the page unstyled for a moment, so a copy takes over once it has loaded.
 */
export function addStandIn(owner: Node | null): boolean {
  if (!(owner instanceof HTMLLinkElement) || owner.crossOrigin !== null || !/^https?:/.test(owner.href)) return false;
  const { href, media, nonce } = owner;
  const copy = Object.assign(document.createElement('link'), {
    rel: 'stylesheet',
    crossOrigin: 'use-credentials',
    href,
    media,
    nonce,
  });
  standIns.get(owner)?.remove();
  standIns.set(owner, copy);
  owner.after(copy);
  return true;
}

/** A copy follows what the page does to its own link. */
export function updateStandIns(canRead: (sheet: CSSStyleSheet) => boolean): void {
  for (const [link, copy] of standIns) {
    if (copy.media !== link.media) copy.media = link.media;
    if (!link.sheet || link.href !== copy.href) {
      copy.remove();
      standIns.delete(link);
    } else if (copy.sheet && canRead(copy.sheet)) link.sheet.disabled = true;
  }
}
