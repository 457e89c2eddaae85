/** The first Ctrl-C lets Playwright tear down and report. The second ends everything at once. */
export function firstInterrupt(): AbortSignal {
  const controller = new AbortController();
  const exits = process.rawListeners('SIGINT');
  process.removeAllListeners('SIGINT').on('SIGINT', () => {
    if (controller.signal.aborted) return;
    controller.abort();
    // npm passes on the signal that the terminal has sent too, so one key press arrives twice.
    setTimeout(() => exits.map((exit) => process.once('SIGINT', () => exit())), 500).unref();
  });
  return controller.signal;
}
