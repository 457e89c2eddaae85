import fs from 'node:fs';
import { readProc } from '../../support/host/process-tree.js';

/** The command lines of living processes that have `text` in their arguments or environment. */
export function processesMentioning(text) {
  return fs
    .readdirSync('/proc')
    .filter((pid) => /^\d+$/.test(pid) && (readProc(pid, 'environ') + readProc(pid, 'cmdline')).includes(text))
    .map((pid) => readProc(pid, 'cmdline').replaceAll('\0', ' '));
}
