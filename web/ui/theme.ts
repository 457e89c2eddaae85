const KEY = 'paintproof-theme';
const { dataset } = document.documentElement;

/** A report in a sandboxed frame, as CI servers show them, has no storage. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // The choice then lasts as long as the page.
  }
}

export function restoreTheme(): void {
  withStorage((storage) => {
    dataset.theme = storage.getItem(KEY) ?? 'system';
  });
}

export function toggleTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const opposite = system === 'dark' ? 'light' : 'dark';
  const theme = dataset.theme === opposite ? 'system' : opposite;
  dataset.theme = theme;
  withStorage((storage) => storage.setItem(KEY, theme));
}
