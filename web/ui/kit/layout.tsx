import type { ComponentChildren, VNode } from 'preact';

/** A viewer that fills the screen, with a column of details beside it, or under it where that is narrow. */
export function Split({ details, children }: { details: ComponentChildren; children: ComponentChildren }): VNode {
  return (
    <div class="split">
      <div class="split-main">{children}</div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must take the keyboard */}
      <section class="details" aria-label="Details" tabIndex={0}>
        {details}
      </section>
    </div>
  );
}

/** A column of content that scrolls. */
export function Flow({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must take the keyboard
    <section class="flow" aria-label={label} tabIndex={0}>
      <div class="flow-column">{children}</div>
    </section>
  );
}
