import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { membersOf, type ProcessTree } from '../host/process-tree.js';

export type Listener = 'nobody' | 'ours' | 'stranger';

/** Who listens on the port, by the kernel's account. An answer to a request would not say whose it is. */
export function listenerOn(port: number, tree: ProcessTree): Listener {
  const isLinux = process.platform === 'linux';
  const listeners = isLinux ? listeningSockets(port) : listeningPids(port);
  if (listeners.length === 0) return 'nobody';
  const ours = new Set(membersOf(tree).flatMap(isLinux ? openFiles : String));
  return listeners.every((listener) => ours.has(listener)) ? 'ours' : 'stranger';
}

const LISTEN = '0A';

function listeningSockets(port: number): string[] {
  return ['/proc/net/tcp', '/proc/net/tcp6']
    .filter((table) => existsSync(table))
    .flatMap((table) => readFileSync(table, 'latin1').split('\n'))
    .map((line) => line.trim().split(/\s+/))
    .filter(([, local, , state]) => state === LISTEN && Number.parseInt(local?.split(':')[1] ?? '', 16) === port)
    .map((fields) => `socket:[${fields[9]}]`);
}

function openFiles(pid: number): string[] {
  const attempt = (read: () => string[]): string[] => {
    try {
      return read();
    } catch {
      // The process or the descriptor has gone since it was listed.
      return [];
    }
  };
  return attempt(() => readdirSync(`/proc/${pid}/fd`)).flatMap((fd) =>
    attempt(() => [readlinkSync(`/proc/${pid}/fd/${fd}`)]),
  );
}

function listeningPids(port: number): string[] {
  const { stdout } = spawnSync('lsof', ['-t', `-iTCP:${port}`, '-sTCP:LISTEN'], { encoding: 'utf8' });
  return stdout.split('\n').filter(Boolean);
}
