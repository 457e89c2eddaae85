import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Help } from './help.js';
import { useKeys } from './hooks.js';
import { Button } from './kit/button.js';
import { Icon } from './kit/icon.js';
import { toggleTheme } from './theme.js';

export function TopBar({ trail, children }: { trail?: ComponentChildren; children?: ComponentChildren }): VNode {
  const [showsHelp, setShowsHelp] = useState(false);
  const openHelp = (): void => setShowsHelp(true);
  useKeys({ '?': openHelp, t: toggleTheme });
  return (
    <header class="top-bar">
      <a class="brand" href="#/" aria-label="paintproof">
        <span class="logo">
          <Icon name="check" />
        </span>
        <span class="label">paintproof</span>
      </a>
      <div class="trail">{trail}</div>
      {children}
      <Button label="Switch theme" icon="theme" tone="quiet" labelled="never" shortcut="t" onClick={toggleTheme} />
      <span class="with-keyboard">
        <Button label="Keys" icon="keys" tone="quiet" labelled="never" shortcut="?" onClick={openHelp} />
      </span>
      {showsHelp && <Help onClose={() => setShowsHelp(false)} />}
    </header>
  );
}
