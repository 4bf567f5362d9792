/** Runs the built command as a user would: in a folder of its own, far from the checkout. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, vi } from 'vitest';
import { distPath } from '../../electron/platform/paths.ts';
import { temporaryFolder } from '../app/support/temporary.ts';

export const WARPSHEET = distPath('bin', 'warpsheet');

export interface Recalculated {
  backend: string;
  sheets: { name: string; cells: Record<string, unknown> }[];
  cycles: string[][];
  notes: string[];
}

export function shell(files: Record<string, string | Uint8Array> = {}) {
  const [folder, scratch] = [temporaryFolder(), temporaryFolder()];
  const temporaries = join(scratch, 'tmp');
  mkdirSync(temporaries);
  const at = (name: string) => join(folder, name);
  for (const [name, content] of Object.entries(files)) writeFileSync(at(name), content);
  const options = { cwd: folder, env: { PATH: process.env.PATH, WARPSHEET_HOME: scratch, TMPDIR: temporaries } };

  const spawned = (program: string, args: string[], input?: string | Uint8Array) =>
    spawnSync(program, args, { ...options, input, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const run = (args: string[], input?: string | Uint8Array) => spawned(WARPSHEET, args, input);

  /** `$0` is the command. */
  const script = (text: string, input?: string) => spawned('sh', ['-c', text, WARPSHEET], input);

  function recalc(...args: string[]) {
    const { status, stdout, stderr } = run(['recalc', ...args, '--json']);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout) as Recalculated;
  }

  /** An `edit` that stays open. */
  function startEdit(name: string) {
    const child = spawn(WARPSHEET, ['edit', name], { ...options, stdio: ['pipe', 'pipe', 'inherit'] });
    const closed = once(child, 'close');
    const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
    child.stdin.on('error', () => undefined);
    onTestFinished(() => void child.kill('SIGKILL'));
    const reply = async () => (await replies.next()).value as string | undefined;
    const send = (line: string) => (child.stdin.write(`${line}\n`), reply());
    return { child, closed, reply, send };
  }

  /** A command that runs on, in a process group of its own. `ended` waits for its children too. */
  function start(args: string[]) {
    const child = spawn(WARPSHEET, args, { ...options, detached: true });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) child[name].on('data', (data) => (output[name] += data));
    const ended = once(child, 'close').then(([status]) => ({ status: status as number | null, ...output }));
    onTestFinished(async () => void (child.kill('SIGKILL'), await ended));
    const says = (pattern: RegExp) => vi.waitUntil(() => pattern.test(output.stderr), { timeout: 60_000 });
    return { child, ended, says };
  }

  const cells = (...args: string[]) => recalc(...args).sheets[0]!.cells;
  return { folder, temporaries, at, run, script, recalc, cells, start, startEdit };
}
