import { withPaintproof } from 'paintproof/config';

export default withPaintproof({
  testDir: 'specs',
  outputDir: '.paintproof/test-results',
  fullyParallel: true,
  forbidOnly: true,
  workers: '100%',
  timeout: 90_000,
  reporter: 'dot',
  projects: [
    { name: 'unit', testMatch: '**/*.unit.ts' },
    { name: 'browser', testMatch: '**/*.spec.ts' },
  ],
});
