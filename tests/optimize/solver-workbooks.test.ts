import { expect, it } from 'vitest';
import { enterValues, runsOf } from '../../electron/optimize/decisions.ts';
import { References } from '../../electron/optimize/references.ts';
import { savedModel } from '../../electron/optimize/saved-model.ts';
import { solveNow } from '../../electron/optimize/solve.ts';
import { readDetached } from '../../electron/workbook/detached.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { CPU } from '../support/backends.ts';
import { describeWithShared, sharedPath, sharedTable } from '../support/shared-data.ts';

describeWithShared('solver-workbooks', "models made for Excel's Solver", () => {
  // The search has its default limit of 10 s. The author's answer is wiped, or it would be the start.
  it.each(sharedTable('solver-workbooks/expected.csv'))('$file is solved as well as by its author', async (saved) => {
    using file = await readDetached(sharedPath('solver-workbooks', saved.file!), {});
    using workbook = new Workbook(file.document, CPU);
    const model = savedModel(file.document)!;
    const references = new References(workbook, model.sheet);
    const places = model.decisions.flatMap(({ cells }) => references.cells(cells));
    enterValues(workbook, runsOf(places), new Float64Array(places.length));

    const { status, objective, cells } = solveNow(workbook, model, { compute: CPU, seed: 1 });
    expect(status).toMatch(/^(LP|binary|integer)$/.test(saved.kind!) ? /^optimal$/ : /^(optimal|feasible)$/);
    expect(Object.keys(cells)).toHaveLength(Number(saved.decision_cells));
    const gain = (objective! - Number(saved.saved_objective)) * (saved.sense === 'max' ? 1 : -1);
    expect(gain).toBeGreaterThanOrEqual(-1e-5);
  });
});
