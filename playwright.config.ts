import { withPaintproof } from 'paintproof/config';

export default withPaintproof({
  testDir: 'specs',
  outputDir: '.paintproof/test-results',
  fullyParallel: true,
  forbidOnly: true,
  // Many specs wait on a process or a frame, so there are more workers than cores.
  workers: '150%',
  timeout: 90_000,
  reporter: 'dot',
  projects: [
    { name: 'unit', testMatch: '**/*.unit.ts' },
    { name: 'browser', testMatch: '**/*.spec.ts', grepInvert: /@long/ },
    { name: 'long', testMatch: '**/*.spec.ts', grep: /@long/ },
  ],
});
