/** The outside of `warpsheet compete`. Times count from when it last came to want the GPU. */
import type { Writable } from 'node:stream';
import type { ComputeOptions } from '../../api/devices.ts';
import type { CompetitorEvent } from '../compete.ts';
import { runCommand } from '../served-sheet.ts';

interface Stretch {
  readonly fromMs: number;
  readonly toMs: number;
  readonly launches: number;
}

const speedOf = (stretches: readonly Stretch[]): number =>
  stretches.reduce((total, { launches }) => total + launches, 0) / (stretches.at(-1)!.toMs - stretches[0]!.fromMs);

export class Competitor implements AsyncDisposable {
  readonly #cleanup = new AsyncDisposableStack();
  readonly #input: Writable;
  readonly #lines: AsyncIterator<string>;
  #wantedAt: number | undefined;
  #stretches: Stretch[] = [];

  constructor(compute: ComputeOptions, home: string, memoryPercent = 0) {
    const { input, lines } = runCommand(['compete', '--memory', String(memoryPercent)], compute, home, this.#cleanup);
    this.#input = input;
    this.#lines = lines;
  }

  rest(): void {
    this.#input.write('rest\n');
  }

  work(): this {
    this.#wantedAt = undefined;
    this.#stretches = [];
    this.#input.write('work\n');
    return this;
  }

  /** How long it took to make its context and begin. */
  async setUpMs(): Promise<number> {
    await this.#readUntil(0);
    return this.#stretches[0]!.fromMs;
  }

  /** In launches a millisecond, and zero if it had not begun by `fromMs`. */
  async speed(fromMs: number, toMs: number): Promise<number> {
    await this.#readUntil(toMs);
    return (await this.setUpMs()) > fromMs ? 0 : speedOf(this.#stretches.filter((stretch) => stretch.toMs > fromMs));
  }

  reachedAfterMs(speed: number): number | undefined {
    return this.#stretches.find((stretch) => speedOf([stretch]) >= speed)?.fromMs;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#cleanup.disposeAsync();
  }

  async #readUntil(ms: number): Promise<void> {
    while ((this.#stretches.at(-1)?.toMs ?? -1) < ms) {
      const line = await this.#lines.next();
      if (line.done) throw new Error('The competitor has ended');
      const said = JSON.parse(line.value) as CompetitorEvent;
      if (said.event === 'wants') this.#wantedAt = said.at;
      else if (this.#wantedAt !== undefined) {
        this.#stretches.push({ ...said, fromMs: said.from - this.#wantedAt, toMs: said.at - this.#wantedAt });
      }
    }
  }
}
