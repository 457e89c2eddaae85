// Seeded single edits to a site's files, each with what a right explanation of it must name.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright-core';
import postcss, { type AtRule, type Declaration, type Rule } from 'postcss';

export type Random = () => number;

export interface SiteEdit {
  file: string;
  text: string;
  summary: string;
  /** A selector of the edited elements. */
  target: string;
  kind: 'style' | 'text' | 'added' | 'removed';
  properties: string[];
  /** The edited declaration, as it now reads. */
  declaration?: string;
}

export function seeded(seed: number): Random {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export const pick = <Item>(items: Item[], random: Random): Item => items[Math.floor(random() * items.length)] as Item;

/** For each kind of edit to a declaration: the properties, each with the values that it may be given. */
const STYLE_EDITS: Record<string, [names: RegExp, values: string[]][]> = {
  spacing: [[/^(margin|padding)(-(top|right|bottom|left))?$/, ['3px', '13px', '1.7rem']]],
  size: [
    [/^(min-|max-)?(width|height)$/, ['43px', '170px', '61%']],
    [/^border(-\w+)?-(width|radius)$|^border-radius$/, ['7px']],
  ],
  colour: [[/^(color|background|(background|border(-\w+)?)-color)$/, ['#c2185b', '#2e7d32', '#d8dadc']]],
  font: [
    [/^(font-size|line-height)$/, ['11px', '1.45em', '23px']],
    [/^font-weight$/, ['400', '800']],
    [/^font-family$/, ['monospace', 'serif']],
  ],
  display: [[/^display$/, ['none', 'block', 'inline-block', 'flex']]],
  position: [
    [/^position$/, ['static', 'relative', 'absolute']],
    [/^(top|right|bottom|left)$/, ['17px']],
    [/^float$/, ['none', 'right']],
  ],
};

export const EDIT_KINDS = [...Object.keys(STYLE_EDITS), 'deleted rule', 'text', 'inserted', 'removed'];

/** What one page offers to edit. */
export interface Material {
  html: string;
  rules: { file: string; rule: Rule }[];
  elements: { selector: string; hasText: boolean }[];
}

export async function materialOf(page: Page, dir: string): Promise<Material> {
  const fileOf = (url: string): string => path.join(dir, decodeURIComponent(new URL(url).pathname));
  const sheets = await page.evaluate(() =>
    [...document.styleSheets].flatMap(({ href }) => (href?.startsWith(location.origin) ? href : [])),
  );
  const rules: Material['rules'] = [];
  for (const file of sheets.map(fileOf))
    postcss.parse(readFileSync(file, 'utf8'), { map: false }).walkRules((rule) => void rules.push({ file, rule }));
  const queries = rules.map(({ rule }) => [
    rule.selector,
    rule.parent?.type === 'atrule' ? (rule.parent as AtRule).params : 'all',
  ]);
  const isInUse = await page.evaluate(
    (list) =>
      list.map(([selector = '', media = '']) => {
        const hosts = selector.replace(/::?(before|after)/g, '');
        const isValid = matchMedia(media).matches && CSS.supports(`selector(:not(${hosts}))`);
        return isValid && [...document.querySelectorAll(hosts)].some((element) => element.checkVisibility());
      }),
    queries,
  );
  // From the file's own markup, since an edit is made before the page's scripts add theirs.
  const elements = await page.evaluate(async () => {
    const markup = new DOMParser().parseFromString(await (await fetch(location.href)).text(), 'text/html');
    return [...markup.body.querySelectorAll('*')].flatMap((element) => {
      let selector = '';
      for (let step = element; step.parentElement; step = step.parentElement) {
        selector = ` > ${step.localName}:nth-child(${[...step.parentElement.children].indexOf(step) + 1})${selector}`;
      }
      const live = document.querySelector(`html${selector}`);
      const isShown = live?.checkVisibility() && live.textContent === element.textContent;
      const hasText = element.children.length === 0 && Boolean(element.textContent?.trim());
      return isShown ? { selector: `html${selector}`, hasText } : [];
    });
  });
  return { html: fileOf(page.url()), rules: rules.filter((_, at) => isInUse[at]), elements };
}

export function makeEdit(kind: string, material: Material, random: Random): SiteEdit {
  if (kind === 'deleted rule') {
    const { file, rule } = pick(material.rules, random);
    const properties = rule.nodes.flatMap((node) => (node.type === 'decl' ? node.prop : []));
    return {
      ...replaced(file, rule, ''),
      kind: 'style',
      target: rule.selector,
      properties,
      summary: `delete ${rule.selector}`,
    };
  }
  const choices = STYLE_EDITS[kind];
  if (!choices) return markupEdit(kind, material, random);
  const candidates = material.rules.flatMap(({ file, rule }) =>
    rule.nodes.flatMap((node) => {
      const values = node.type === 'decl' && choices.find(([names]) => names.test(node.prop))?.[1];
      return values ? { file, rule, old: node as Declaration, values } : [];
    }),
  );
  const { file, rule, old, values } = pick(candidates, random);
  const declaration = `${old.prop}:${pick(values, random)}`;
  return {
    ...replaced(file, old, `${declaration}${old.important ? '!important' : ''};`),
    kind: 'style',
    target: rule.selector,
    properties: [old.prop],
    declaration,
    summary: `${rule.selector} { ${old} -> ${declaration} }`,
  };
}

function replaced(file: string, { source }: Rule | Declaration, text: string): { file: string; text: string } {
  const css = source?.input.css ?? '';
  return { file, text: css.slice(0, source?.start?.offset) + text + css.slice(source?.end?.offset) };
}

function markupEdit(kind: string, { html, elements }: Material, random: Random): SiteEdit {
  const { selector } = pick(kind === 'removed' ? elements : elements.filter(({ hasText }) => hasText), random);
  const copy = `const copy = it.cloneNode(); copy.textContent = 'Brand new'; copy.dataset.edited = ''; it.before(copy)`;
  const banner = `it.insertAdjacentHTML('beforebegin', '<div data-edited style="padding:9px;background:gold">Sale</div>')`;
  const action =
    { text: `it.textContent = 'Other words'`, inserted: pick([copy, banner], random) }[kind] ?? 'it.remove()';
  const script = `<script>{ const it = document.querySelector('${selector}'); ${action} }</script>`;
  return {
    file: html,
    text: readFileSync(html, 'utf8').replace(/<\/body>/, () => `${script}</body>`),
    kind: kind === 'inserted' ? 'added' : (kind as 'text' | 'removed'),
    target: kind === 'inserted' ? '[data-edited]' : selector,
    properties: [],
    summary: `${kind} ${selector.split(' > ').slice(-3).join(' > ')}`,
  };
}
