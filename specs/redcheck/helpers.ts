export const QUICK = { expect: { timeout: 1500 } };

/** One value for each rule of a `--json` document, by its selector and any declaration. */
export function byName({ rules, error }, describe = ({ outcome }) => outcome) {
  if (error) throw new Error(error);
  const nameOf = ({ selector, declaration }) => [selector, declaration].filter(Boolean).join(' ');
  return Object.fromEntries(rules.map((rule) => [nameOf(rule), describe(rule)]));
}
