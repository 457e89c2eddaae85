import picomatch from 'picomatch';

/** picomatch would read the route folder `(shop)` as a group that matches `shop`. */
const PLAIN_PARENTHESES = /(?<![@?!+*\\])\(([^()|]*)\)/g;

/** A folder's name stands for all that is in it, and a glob after `!` takes files away from the others. */
export function matcher(globs: string[]): (file: string) => boolean {
  const withContents = (glob: string): string[] => {
    const literal = glob.replace(PLAIN_PARENTHESES, '\\($1\\)').replace(/\/$/, '');
    return [literal, `${literal}/**`];
  };
  const taken = globs.filter((glob) => !glob.startsWith('!')).flatMap(withContents);
  const ignore = globs.filter((glob) => glob.startsWith('!')).flatMap((glob) => withContents(glob.slice(1)));
  const isMatch = picomatch(taken.length === 0 && ignore.length > 0 ? ['**'] : taken, { dot: true, ignore });
  return (file) => isMatch(file);
}
