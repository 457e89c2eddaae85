import { BYPASSES } from '../config/skips.js';

export const REQUIRE_VARIABLE = 'PAINTPROOF_REQUIRE';
const JOB_VARIABLE = 'PAINTPROOF_JOB';

/** The goldens of a headed run. It needs no entry, since a person is watching and a window draws differently. */
export const HEADED_GOLDEN = 'golden:headed';
export const IGNORED_GOLDEN = 'golden:ignored';
export const GOLDEN_WITHOUT_HISTORY = 'golden:history';
/** A spec file that no project picks up. */
export const STRAY_SPEC = 'test.stray';

/** No machine lacks these, so `all` does not name them. */
const NOT_INSTALLABLE: string[] = [...BYPASSES, STRAY_SPEC, HEADED_GOLDEN];

/** `db` and `db:postgres` cover each other. `db:postgres` and `db:mysql` do not. */
export function covers(one: string, other: string): boolean {
  const [a, b] = [`${one.toLowerCase()}:`, `${other.toLowerCase()}:`];
  return a.startsWith(b) || b.startsWith(a);
}

/** Why the component may not be missing, or nothing when it may. */
export function whyRequired(component: string, env: NodeJS.ProcessEnv = process.env): string | undefined {
  if (covers('browser', component)) return 'the browser is always required';
  if (covers('n/a', component) || covers('platform', component)) return undefined;
  const names = (env[REQUIRE_VARIABLE] ?? '').split(/[\s,]+/).filter(Boolean);
  const name = names.find((required) =>
    required.toLowerCase() === 'all' ? !NOT_INSTALLABLE.includes(component) : covers(required, component),
  );
  return name && `${REQUIRE_VARIABLE} names ${name}`;
}

/** The name that an entry's `jobs` are matched with. An unknown CI service must not pass for `local`. */
export function currentJob(env: NodeJS.ProcessEnv = process.env): string {
  return env[JOB_VARIABLE] || env.GITHUB_JOB || env.CI_JOB_NAME || (isCi(env) ? 'ci' : 'local');
}

export function isCi(env: NodeJS.ProcessEnv): boolean {
  return !['', '0', 'false'].includes(env.CI ?? '');
}
