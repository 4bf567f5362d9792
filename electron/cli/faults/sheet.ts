/** A real engine under its supervisor, on a GPU that fails. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { ComputeOptions } from '../../api/devices.ts';
import { Refusal } from '../../api/refusal.ts';
import { areaNamed } from '../../workbook/authoring.ts';
import { SCREEN } from '../../workbook/benchmarks/bench-sheet.ts';
import { checkScreen } from '../../workbook/benchmarks/benchmarks.ts';
import { createWorkload, fillWorkload } from '../../workbook/benchmarks/workloads.ts';
import { Supervisor } from '../../workbook/host/supervisor.ts';
import { WarpFile } from '../../workbook/storage/warp-file.ts';
import { Stage, type Injection } from './stage.ts';

/** Large enough for `auto` to start the GPU. */
const WORKLOAD = fillWorkload(300_000);
const MOST_EDITS = 500;

class Sheet implements AsyncDisposable {
  readonly stage: Stage;
  readonly supervisor: Supervisor;

  constructor(compute: ComputeOptions, injection: Injection) {
    const stage = (this.stage = new Stage(injection));
    const path = join(stage.home, 'fill.warp');
    const { document, operation } = createWorkload(WORKLOAD);
    WarpFile.write(path, document, [operation]);
    this.supervisor = new Supervisor(
      { kind: 'file', path },
      { launch: stage.launcher('engine.js'), compute, onNotice: stage.onNotice, onProgress() {}, onRestart() {} },
    );
  }

  /** Enters the nth input as the window does, with a ticket, and checks the screen that comes back. */
  async edit(n: number): Promise<void> {
    const { sheets, file, basis } = await this.supervisor.ready();
    const sheet = sheets[0]!.id;
    const input = WORKLOAD.input(n);
    const { json } = await this.supervisor.request('workbook.edit', {
      command: { type: 'enter', sheet, area: areaNamed('A1'), text: String(input) },
      view: { sheet, area: SCREEN },
      ticket: { file, author: 'selftest', sequence: n, settled: n, basis },
    });
    const { view } = JSON.parse(json) as { view: { cells: Parameters<typeof checkScreen>[0] } };
    checkScreen(view.cells, WORKLOAD.expected(input));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.supervisor.close();
    this.stage[Symbol.dispose]();
  }
}

export async function sheetRestarts(device: number): Promise<void> {
  await using sheet = new Sheet({ backend: 'cuda', device }, { fault: 'trap:400', repeats: false });
  const hasRestarted = () => sheet.stage.notices.length > 0;
  await sheet.edit(1);
  assert(!hasRestarted(), 'the fault came before any edit');
  for (let n = 2; n <= MOST_EDITS && !hasRestarted(); n++) await sheet.edit(n);
  assert.match(sheet.stage.notices.join(), /^The engine stopped \(The GPU.*\) and was restarted\. No saved edit/);
  assert.equal(sheet.supervisor.state.recalculation.backend, 'cuda');
}

export async function sheetFallsBack(device: number, fault: Injection['fault'], reason: RegExp): Promise<void> {
  await using sheet = new Sheet({ backend: 'auto', device }, { fault, repeats: true });
  await sheet.edit(1);
  assert.match(sheet.supervisor.state.cpuReason ?? '', reason);
}

export async function sheetRefuses(device: number): Promise<void> {
  await using sheet = new Sheet({ backend: 'cuda', device }, { fault: 'allocation:2', repeats: true });
  await assert.rejects(sheet.edit(1), (error) => error instanceof Refusal && error.message.includes('out of memory'));
}
