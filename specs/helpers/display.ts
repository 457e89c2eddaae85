import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Runs `use` with the `DISPLAY` of a private X server. */
export async function withDisplay(use) {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x1000x24', '-nolisten', 'tcp']);
  try {
    const [number] = await once(server.stdout, 'data');
    return await use(`:${String(number).trim()}`);
  } finally {
    server.kill();
  }
}
