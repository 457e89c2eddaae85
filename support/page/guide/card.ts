import type { Card } from './types.js';

/** Built from nodes, so that a step's words stay text and Trusted Types have no say. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function wordsOf({ heading, title, text, list, prompt }: Card): Node[] {
  return [
    make('p', { className: 'heading' }, heading),
    make('h2', { dir: 'auto' }, title),
    ...(text ? [make('p', { dir: 'auto' }, text)] : []),
    ...(list ? [make('ol', {}, ...list.map((item) => make('li', {}, item)))] : []),
    ...(prompt ? [make('p', { className: 'prompt' }, prompt)] : []),
  ];
}

export function buttonsOf({ buttons }: Card): Node[] {
  return buttons.map(({ choice, label }, index) => {
    const key = index === 0 ? 'Enter' : choice === 'finish' ? 'Esc' : undefined;
    const hint = key ? [make('kbd', { ariaHidden: 'true' }, key)] : [];
    return make('button', { type: 'button', value: choice }, label, ...hint);
  });
}
