/** The sheet's self-tests: the chosen back end against the reference. */
import { inventory, settleBackend } from '../../devices/inventory.ts';
import { checkRetirementTable, createRetirementTable } from '../benchmarks/data-table.ts';
import { chainWorkload, fillWorkload, lookupWorkload, sumifsWorkload } from '../benchmarks/workloads.ts';
import { createDocument } from '../creation.ts';
import { Workbook } from '../workbook.ts';
import { covered, formulaParity, workloadParity } from './formula-parity.ts';
import { LIBRARY_SELF_TESTS } from './library-checks.ts';
import { deviceMergeCheck, floodCheck } from './merge-checks.ts';
import { runTrial } from './parity.ts';
import type { Shape } from './random-edits.ts';
import { NO_GPU } from './rig.ts';
import { runScenarioTrial } from './scenario-checks.ts';
import type { SelfTest } from './self-test.ts';
import { webCheck } from './web-checks.ts';
import { randomCommandsCheck, stallCheck, workingSetCheck } from './worker-checks.ts';

const randomWorkbooks =
  (seeds: number, shape: Shape): SelfTest =>
  (compute) => {
    const total = { cuda: 0, cpu: 0, reference: 0 };
    for (let seed = 1; seed <= seeds; seed++) {
      const cellsBy = runTrial({ seed, shape, edits: 6, compute, fastPath: seed % 4 === 0 ? 'auto' : 'always' });
      for (const evaluator of ['cuda', 'cpu', 'reference'] as const) total[evaluator] += cellsBy[evaluator];
    }
    return covered(compute, total);
  };

const randomScenarios =
  (seeds: number, shape: Shape, scenarios: number): SelfTest =>
  (compute) => {
    const total = { cuda: 0, cpu: 0, reference: 0 };
    for (let seed = 1; seed <= seeds; seed++) {
      for (const { cellsBy } of runScenarioTrial({ seed, shape, scenarios, compute }))
        for (const evaluator of ['cuda', 'cpu', 'reference'] as const) total[evaluator] += cellsBy[evaluator];
    }
    return covered(compute, total);
  };

const retirementTable: SelfTest = (compute) => {
  using workbook = new Workbook(createRetirementTable(100), compute);
  const { cellsBy } = workbook.recalculate();
  checkRetirementTable(workbook, 100, 0.25);
  return covered(compute, cellsBy);
};

const constrainedProfile: SelfTest = (compute) => {
  const { constrained, gpus } = inventory();
  if (!constrained) return { skipped: 'the constrained profile is not forced' };
  if (settleBackend(compute).backend === 'cpu') return NO_GPU;
  using workbook = new Workbook(createDocument().document, { ...compute, backend: 'cuda' });
  const { kernelArchitecture } = workbook.values.engine.gpuStatus();
  if (kernelArchitecture !== 75)
    throw new Error(`the kernels were compiled for compute_${kernelArchitecture}, not compute_75`);
  const { memoryBytes, sharedMemoryBytes } = gpus[compute.device]!;
  return `compute_75 PTX, ${memoryBytes / 2 ** 30} GB, ${sharedMemoryBytes / 2 ** 10} KB shared`;
};

export const SHEET_SELF_TESTS: Readonly<Record<string, SelfTest>> = {
  'sheet.profile': constrainedProfile,
  'sheet.random.small': randomWorkbooks(150, { rows: 40, formulaColumns: 10, tangled: false, draws: true }),
  'sheet.random.tall': randomWorkbooks(12, { rows: 600, formulaColumns: 5, tangled: false, draws: true }),
  'sheet.random.tangled': randomWorkbooks(40, { rows: 20, formulaColumns: 5, tangled: true }),
  'sheet.maths': formulaParity(20_000, [
    '=EXP(B1)',
    '=LN(B1)',
    '=B1^C1',
    '=SQRT(B1)/C1',
    '=ROUND(B1,C1)',
    '=MOD(B1,C1)',
    '=INT(B1)%',
    '=(B1/3*3=B1)',
    '=B1/7*7-B1',
  ]),
  'sheet.running_totals': formulaParity(
    10_000,
    ['=SUM(C$2:C1)', '=AVERAGE(C1:C$10000)+$A$1', '=MAX(B1:C400)', '=C1/SUM(C:C)', '=COUNTIF(D$1:D1,D1)*0+MIN(C$1:C1)'],
    { filledRows: 3000 },
  ),
  'sheet.long_loops': formulaParity(
    60_000,
    ['=SUMIFS(C:C,D:D,D1)', '=COUNTIF(C:C,">"&C1)', '=SUMPRODUCT($C$1:$C$60000,--($B$1:$B$60000>$A$1))*C1'],
    { filledRows: 8 },
  ),
  // Each of these is run again after the GPU has gone on to the stage of the next.
  'sheet.stages': formulaParity(
    60_000,
    ['=XLOOKUP(C1+0.5,C:C,C:C,,-1)+SUM($C$1:$C$9)', '=E1+(D1<D2)+MAX($C$1:$C$9)', '=F1+MIN($C$1:$C$9)'],
    { filledRows: 8 },
  ),
  'sheet.texts': formulaParity(10_000, ['=D1&"-"&INT(C1/10)', '=E1&$A$1', '=COUNTIF(E:E,D1&"-1")', '=F1<F2', '=C1&D1']),
  'sheet.fill': workloadParity(() => fillWorkload(20_000)),
  'sheet.chain': workloadParity(() => chainWorkload(20_000), true),
  'sheet.lookup': workloadParity(() => lookupWorkload(50_000)),
  'sheet.sumifs': workloadParity(() => sumifsWorkload(100_000, 1000)),
  'sheet.streams': formulaParity(30_000, [
    '=C1*$A$1',
    '=EXP(C1/9)+$A$1',
    '=C1^2-$A$1',
    '=LN(ABS(C1))*$A$1',
    '=E1+F1',
    '=G1+H2',
    '=I1*J1+E1',
    '=SUM(K:K)+F1',
  ]),
  ...LIBRARY_SELF_TESTS,
  'sheet.scenarios': randomScenarios(20, { rows: 20, formulaColumns: 5, tangled: false }, 40),
  'sheet.data_table': retirementTable,
  'sheet.webs.small': webCheck(40, { rows: 12, levels: 8, oddness: 0.05 }),
  'sheet.webs.wide': webCheck(2, { rows: 500, levels: 8, oddness: 0.002 }),
  'sheet.webs.deep': webCheck(2, { rows: 8, levels: 300, oddness: 0 }),
  'merge.floods': floodCheck,
  'merge.device': deviceMergeCheck,
  'worker.working_set': workingSetCheck,
  'worker.commands.short': randomCommandsCheck(20_000),
  'worker.commands.million': randomCommandsCheck(1_010_000),
  'worker.stall': stallCheck,
};
