import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icon.js';

/** styles/base.css gives each tone its colours. */
export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'accent' | 'plain';

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

/** A message in paintproof's own style: lines are kept, and `backticks` mark code. */
export function Message({ text }: { text: string }): VNode {
  return (
    <span class="message">{text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? <code>{part}</code> : part))}</span>
  );
}

export function Callout({ tone, text }: { tone: Tone; text: string }): VNode {
  return (
    <p class="callout" data-tone={tone}>
      <Icon name={tone === 'good' ? 'check' : 'alert'} />
      <Message text={text} />
    </p>
  );
}

/** Labelled values. Those with no value are left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): VNode {
  return (
    <dl class="facts">
      {Object.entries(facts)
        .filter(([, value]) => value || value === 0)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** `at` is `file:line`. */
export function SourceLine({ at, text }: { at: string; text?: string }): VNode {
  return (
    <span class="source">
      <code class="source-at">{at}</code>
      {text && <code class="source-text">{text.trim()}</code>}
    </span>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

interface EmptyProps {
  icon: IconName;
  tone?: Tone;
  title: string;
  text?: string;
  children?: ComponentChildren;
}

export function Empty({ icon, tone = 'plain', title, text, children }: EmptyProps): VNode {
  return (
    <div class="empty">
      <span class="empty-icon" data-tone={tone}>
        <Icon name={icon} />
      </span>
      <h2>{title}</h2>
      {text && (
        <p>
          <Message text={text} />
        </p>
      )}
      {children}
    </div>
  );
}
