import { expect, test } from '@playwright/test';
import { locateErrors } from '../../support/gate/locate.js';

const FILES = [
  'src/a.ts',
  'src/main.rs',
  'app/[id]/my page.py',
  'shop/cart_test.go',
  'specs/a.spec.ts',
  'x/u.c',
  'y/u.c',
];

const OUTPUTS = {
  tsc: ["src/a.ts(3,7): error TS2322: Type 'x' is wrong.", "src/a.ts:3 error TS2322: Type 'x' is wrong."],
  eslint: [
    '\n/w/src/a.ts\n  1:1  warning  No console\n  4:2  error  Unused  no-unused-vars\n',
    'src/a.ts:4 error Unused no-unused-vars',
    'src/a.ts:1 warning No console',
  ],
  biome: [
    'src/a.ts:2:7 lint/style/useConst  FIXABLE  ━━━━━━━━\n\n  × Use const.',
    'src/a.ts:2 lint/style/useConst FIXABLE',
  ],
  rustc: ['error[E0308]: mismatched types\n --> src/main.rs:9:18\n  |', 'src/main.rs:9 error[E0308]: mismatched types'],
  'go test': [
    '--- FAIL: TestSum (0.00s)\r\n    cart_test.go:12: got 3, want 4\r\n',
    'shop/cart_test.go:12 got 3, want 4',
  ],
  python: [
    'Traceback (most recent call last):\n  File "/w/app/[id]/my page.py", line 8, in <module>\n    1/0\nZeroDivisionError: division by zero',
    'app/[id]/my page.py:8 ZeroDivisionError: division by zero',
  ],
  node: [
    'TypeError: x is not a function\n    at run (file:///w/src/a.ts:5:3)\n    at node:internal/main:1:1',
    'src/a.ts:5 TypeError: x is not a function',
  ],
  playwright: [
    '  ✓  1 specs/a.spec.ts:2:1 › fine\n  1) [unit] › specs/a.spec.ts:6:1 › total ─────\n\n    \u001b[31mError: expect(received).toBe(expected)\u001b[0m\n    > 7 | expect(error).toBe(2);\n        at /w/specs/a.spec.ts:7:13',
    'specs/a.spec.ts:6 1) [unit] › total',
    'specs/a.spec.ts:7 Error: expect(received).toBe(expected)',
  ],
  'no file of ours': ['http://localhost:3000 at 12:30:01 /usr/include/a.ts:1:1 u.c:4: error'],
};

for (const [tool, [output, ...expected]] of Object.entries(OUTPUTS)) {
  test(`errors are located in the output of ${tool}`, () => {
    expect(locateErrors(output, '/w', FILES).map(({ file, line, message }) => `${file}:${line} ${message}`)).toEqual(
      expected,
    );
  });
}

test('only the first five places are given', () => {
  const output = Array.from({ length: 50 }, (_, at) => `src/a.ts:${(at >> 1) + 1}: error`).join('\n');
  expect(locateErrors(output, '/w', FILES).map(({ line }) => line)).toEqual([1, 2, 3, 4, 5]);
});
