import { InvalidArgumentError } from 'commander';

/** Commander would take the next option as the value, as in `--pages --json`. */
export function value(text: string): string {
  if (text.startsWith('-')) throw new InvalidArgumentError('That is another option: give this one its value first.');
  return text;
}

export function repeatable(text: string, earlier: string[] = []): string[] {
  return [...earlier, value(text)];
}

export function widthList(text: string): number[] {
  const widths = text.split(',').map(Number);
  if (widths.every((width) => Number.isInteger(width) && width >= 100 && width <= 8192)) return widths;
  throw new InvalidArgumentError('Give whole numbers from 100 to 8192 with commas between, as in 375,1280.');
}
