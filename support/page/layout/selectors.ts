/** Most rules of a framework name a class that the page lacks, and seeing that is far cheaper than a query. */
export function requiredClasses(selector: string): string[] {
  const plain = /^[^([\\]*?(?=[([]|$)/.exec(selector)?.[0] ?? '';
  return plain.match(/(?<=\.)[\w\u0080-\uffff-]+/g) ?? [];
}

export function nested(selector: string, parent: string): string {
  const outer = selectorParts(parent).length > 1 ? `:is(${parent})` : parent;
  const parentMark = /(?<!\\)&|:scope\b/g;
  return selectorParts(selector)
    .map((part) => (part.match(parentMark) ? part.replace(parentMark, () => outer) : `${outer} ${part}`))
    .join(', ');
}

/** Splits a selector list at its own commas. */
export function selectorParts(list: string): string[] {
  if (!/[([\\]/.test(list)) return list.split(', ');
  const parts = [''];
  let depth = 0;
  for (const [token] of list.matchAll(/\\.|"(?:[^"\\]|\\.)*"|[^\\"()[\],]+|./gs)) {
    if (token === '(' || token === '[') depth++;
    if (token === ')' || token === ']') depth--;
    if (token === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim());
}
