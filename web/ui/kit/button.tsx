import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icon.js';

export interface ButtonProps {
  label: string;
  icon?: IconName;
  tone?: 'primary' | 'good' | 'bad' | 'quiet';
  /** Where the label shows. It names the button for assistive technology either way. */
  labelled?: 'always' | 'when-wide' | 'never';
  /** Its key, which the caller binds. */
  shortcut?: string;
  hint?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** With none, it submits its form. */
  onClick?: () => void;
  children?: ComponentChildren;
}

export function Button({ label, icon, tone, labelled = 'always', shortcut, hint, ...rest }: ButtonProps): VNode {
  const { pressed, disabled, onClick, children } = rest;
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      class="button"
      data-tone={tone}
      data-labelled={labelled}
      aria-label={labelled === 'always' ? undefined : label}
      aria-pressed={pressed}
      aria-keyshortcuts={shortcut}
      title={hint ?? (shortcut ? `${label} (${shortcut})` : label)}
      disabled={disabled}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {labelled !== 'never' && <span class="label">{label}</span>}
      {children}
    </button>
  );
}

/** A key's cap inside a control, which names its shortcut to assistive technology by itself. */
export function KeyHint({ name }: { name: string }): VNode {
  return <span class="key-hint" data-key={name} aria-hidden="true" />;
}
