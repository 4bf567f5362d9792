/** Runs a web, and gives the cells that it defers to the reference. */
import type { NativeWebRun } from '../../addon/sheet-engine.ts';
import type { Web } from '../model/web.ts';
import type { ValueStore } from '../values/value-store.ts';
import type { CellRunner, Steps } from './cell-runner.ts';
import type { TextTeacher } from './text-teacher.ts';

function* finish(web: Web, { deferredNodes }: NativeWebRun, cells: CellRunner): Steps {
  for (const node of deferredNodes) {
    const { group, area } = web.cellOf(node);
    if (cells.run(group, area.top, area.left)) yield;
  }
}

export function* runWeb(web: Web, store: ValueStore, cells: CellRunner, teacher: TextTeacher): Steps {
  const started = performance.now();
  let run = web.run();
  const { evaluated } = run;
  if (run.deferredNodes.length > 0 && teacher.teachOrder(run.deferredNodes.length)) run = web.run();
  const ended = performance.now();

  const deferred = run.deferredNodes.length;
  const evaluator = run.onGpu ? 'gpu' : 'cpu';
  for (const { sheet, area } of web.bounds) store.onChange(sheet, area);
  const place = web.bounds[0]!;
  cells.trace.add({ ...place, cells: evaluated - deferred, evaluator, started, ended });
  if (deferred > 0) yield* cells.traced(place, 'deferred', finish(web, run, cells));
  yield;
}
