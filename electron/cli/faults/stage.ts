import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { distPath } from '../../platform/paths.ts';
import { childLauncher, type Launcher } from '../../platform/processes.ts';

export interface Injection {
  /** As native/device/faults.hpp reads it. */
  readonly fault: `${'allocation' | 'trap'}:${number}`;
  /** Whether it befalls every process, or only the first. */
  readonly repeats: boolean;
}

/** A home of its own, whose processes are given a fault. */
export class Stage implements Disposable {
  readonly home = mkdtempSync(join(tmpdir(), 'warpsheet-faults-'));
  readonly notices: string[] = [];
  readonly #injection: Injection;
  #launches = 0;

  constructor(injection: Injection) {
    this.#injection = injection;
  }

  readonly onNotice = (text: string): void => void this.notices.push(text);

  launcher<Message>(script: string): Launcher<Message> {
    const { fault, repeats } = this.#injection;
    return (listener) => {
      const variables = { WARPSHEET_HOME: this.home, WARPSHEET_FAULT: this.#launches++ === 0 || repeats ? fault : '' };
      return childLauncher<Message>(distPath(script), variables)(listener);
    };
  }

  [Symbol.dispose](): void {
    rmSync(this.home, { recursive: true, force: true });
  }
}
