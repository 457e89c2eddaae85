const INHERITED =
  /^(color|font-|line-height|letter-spacing|word-|text-(align|transform|indent|shadow|wrap|underline|rendering)|white-space|visibility|list-style|border-(collapse|spacing)|fill|stroke|direction|writing-mode|hyphens|overflow-wrap|tab-size|accent-color|-webkit-(text|border-\w+-spacing))/;
const PAINTS_ONLY =
  /color$|^(background|outline|box-shadow|text-(shadow|decoration|underline)|opacity|visibility|z-index|filter|backdrop-filter|fill|stroke|clip|mask|mix-blend|object-)|radius$/;
const PLACES_ONLY =
  /^(margin|padding|(min-|max-)?(width|height)$|top|right|bottom|left|flex|grid|align|justify|order|(row|column)-gap|float|clear|box-sizing|line-height|text-align|text-indent|vertical-align|aspect-ratio)/;
const REACHES_DESCENDANTS =
  /^(display|position|opacity|filter|transform|translate|rotate|scale|z-index|overflow-[xy]|clip|mask|mix-blend|isolation|zoom|color-scheme|masked)/;

export const isInherited = (property: string): boolean => INHERITED.test(property);
export const affectsLayout = (property: string): boolean => !PAINTS_ONLY.test(property);
/** It can change pixels with no box having moved. */
export const affectsPaint = (property: string): boolean => !PLACES_ONLY.test(property);
/** It changes how the descendants are drawn, though their own styles stay as they were. */
export const reachesDescendants = (property: string): boolean => REACHES_DESCENDANTS.test(property);

const SIDES = ['top', 'right', 'bottom', 'left'];
const sided = (pattern: string): string[] => SIDES.map((side) => pattern.replace('*', side));

/** Each with its longhands, in the order in which its value lists them. */
export const SHORTHANDS: Record<string, string[]> = {
  margin: sided('margin-*'),
  padding: sided('padding-*'),
  inset: SIDES,
  'border-width': sided('border-*-width'),
  'border-style': sided('border-*-style'),
  'border-color': sided('border-*-color'),
  'border-radius': ['top-left', 'top-right', 'bottom-right', 'bottom-left'].map((corner) => `border-${corner}-radius`),
  gap: ['row-gap', 'column-gap'],
  overflow: ['overflow-x', 'overflow-y'],
  flex: ['flex-grow', 'flex-shrink', 'flex-basis'],
};

const SHORTHAND_OF = new Map(Object.entries(SHORTHANDS).flatMap(([name, parts]) => parts.map((part) => [part, name])));

export const shorthandOf = (property: string): string => SHORTHAND_OF.get(property) ?? property;

/** Longhands that one declaration commonly sets together share a family. */
export function familyOf(property: string): string {
  return (
    /^(border(?!.*(radius|collapse|spacing))|background|outline|list-style|text-decoration|grid)/.exec(property)?.[0] ??
    shorthandOf(property)
  );
}

/** `1px 2px 1px 2px` as `1px 2px`. */
export function shorthandValue(parts: string[]): string {
  const values = [...parts];
  if (values.length === 3) return values.join(' ');
  while (values.length > 1 && values.at(-1) === values[Math.max(0, values.length - 3)]) values.pop();
  return values.join(' ');
}
