const GENERATED_PREFIX = /^(css|sc|jsx|svelte|astro|emotion)-[a-zA-Z\d]{5,}$/;
const HASH =
  /(?<=^|[_-])(?=[a-zA-Z]*\d[a-zA-Z\d]*[a-zA-Z]|[a-zA-Z]+\d|\d{5}|\w*[A-Z][a-z]?[A-Z])[a-zA-Z\d]{5,}(?=$|[_-])/g;

/** A class or id without the part that a build tool made up: `Card_title__x7Kq2` gives `Card_title`. */
export function stemOf(name: string): string {
  if (GENERATED_PREFIX.test(name)) return '';
  const [, cssModule] =
    /^([A-Za-z\d-]+_[A-Za-z\d-]+)__[\w-]{5}$/.exec(name) ?? /^_(.+)_[a-z\d]{5}_\d+$/.exec(name) ?? [];
  return cssModule ?? name.replace(HASH, '').replace(/^[_-]+|[_-]+$/g, '');
}

/** Equal for one rule in two builds. */
export function ruleKey({ context, selector }: { context: string; selector: string }): string {
  const stemmed = selector.replace(/\.([\w-]+)/g, (whole, name: string) => (stemOf(name) ? `.${stemOf(name)}` : whole));
  return `${context} ${stemmed.replace(/\[(data-v|data-astro-cid|_ngcontent|_nghost)-[\w-]+\]/g, '')}`.trim();
}

const LOGICAL = /^(margin|padding|inset|border)-(block|inline)-(start|end)(-\w+)?$/;
const CORNER = /^border-(start|end)-(start|end)-radius$/;

/** For horizontal writing. */
export function physicalName(name: string, isRightToLeft: boolean): string {
  if (name.startsWith('--') || !/start|end|-size/.test(name)) return name;
  const across = (edge?: string): string => ((edge === 'start') === isRightToLeft ? 'right' : 'left');
  const down = (edge?: string): string => (edge === 'start' ? 'top' : 'bottom');
  const [, box, axis, edge, rest = ''] = LOGICAL.exec(name) ?? [];
  if (box) return `${box}-${axis === 'block' ? down(edge) : across(edge)}${rest}`.replace('inset-', '');
  const [, block, inline] = CORNER.exec(name) ?? [];
  if (block) return `border-${down(block)}-${across(inline)}-radius`;
  return name.replace(/^(min-|max-)?inline-size$/, '$1width').replace(/^(min-|max-)?block-size$/, '$1height');
}
