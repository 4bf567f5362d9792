/** One of our miner executables, run as a coordinator would run it. */
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import type { MinerAlgorithm } from '../../api/mining.ts';
import { distPath } from '../../platform/paths.ts';

export interface Exit {
  /** Null if a signal ended it. */
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export class MinerProcess implements AsyncDisposable {
  readonly child: ChildProcessWithoutNullStreams;
  readonly exited: Promise<Exit>;
  /** What it has written so far. */
  readonly output = { stdout: '', stderr: '' };

  /** `env` is laid over this process's own. */
  constructor(algorithm: MinerAlgorithm, args: readonly string[], env: NodeJS.ProcessEnv = {}, input = '') {
    this.child = spawn(distPath('bin', `warpsheet-miner-${algorithm}`), args, { env: { ...process.env, ...env } });
    for (const name of ['stdout', 'stderr'] as const)
      this.child[name].setEncoding('utf8').on('data', (text: string) => (this.output[name] += text));
    // It may exit without reading.
    this.child.stdin.on('error', () => {}).end(input);
    this.exited = once(this.child, 'close').then(() => ({ code: this.child.exitCode, ...this.output }));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.child.kill('SIGKILL');
    await this.exited;
  }
}
