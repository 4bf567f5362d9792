/** Times the deriving of large models in each way that people lay them out. Usage: `node tests/benchmarks/deriving.ts [NAME]`. */
import { columnName } from '../../electron/api/grid.ts';
import type { Decision } from '../../electron/api/optimize.ts';
import { derive } from '../../electron/optimize/derive/derive.ts';
import { isObstacle, valueAt } from '../../electron/optimize/programme.ts';
import { resolve } from '../../electron/optimize/resolve.ts';
import { sheet } from '../support/sheet.ts';

const ASSETS = 1000;
const [NODES, EDGES] = [800, 19_176];
const PERIODS = 20_000;

const last = columnName(3 + ASSETS - 1);
const weights = `$A$3:$A$${ASSETS + 2}`;
const covariance = `$D$3:$${last}$${ASSETS + 2}`;
const bits = (count: number) => ({ [`A3:A${count + 2}`]: '0', [`A3:A${count / 20}`]: '1' });
const market = { ...bits(ASSETS), [`D3:${last}${ASSETS + 2}`]: '=1/(1+ABS(ROW()-COLUMN()+1))' };
const inRow = { [`D1:${last}1`]: `=INDEX(${weights},COLUMN()-3)` };
const grid = `D${ASSETS + 3}:${last}${2 * ASSETS + 2}`;
const graph = (cut: (one: string, other: string) => string) => ({
  ...bits(NODES),
  [`B1:B${EDGES}`]: `=1+MOD(ROW(),${NODES})`,
  [`C1:C${EDGES}`]: `=1+MOD(B1+INT(ROW()/${NODES})*13,${NODES})`,
  [`D1:D${EDGES}`]: cut(`INDEX($A$3:$A$${NODES + 2},B1)`, `INDEX($A$3:$A$${NODES + 2},C1)`),
  A1: '=SUM(D:D)',
});

/** The objective is in A1, and the decisions run down from A3. */
const MODELS: Record<string, [decisions: number, cells: Record<string, string>]> = {
  'SUMPRODUCT of MMULT': [ASSETS, { ...market, A1: `=SUMPRODUCT(MMULT(${covariance},${weights}),${weights})` }],
  'MMULT of MMULT': [ASSETS, { ...market, A1: `=MMULT(MMULT(TRANSPOSE(${weights}),${covariance}),${weights})` }],
  'column of SUMPRODUCTs': [
    ASSETS,
    { ...market, ...inRow, [`B3:B${ASSETS + 2}`]: `=A3*SUMPRODUCT(D3:${last}3,D$1:${last}$1)`, A1: '=SUM(B:B)' },
  ],
  'array of products': [ASSETS, { ...market, A1: `=SUM(${weights}*TRANSPOSE(${weights})*${covariance})` }],
  'grid of products': [ASSETS, { ...market, ...inRow, [grid]: '=$A3*D$1*D3', A1: `=SUM(${grid})` }],
  'edge list with arithmetic': [NODES, graph((x, y) => `=${x}+${y}-2*${x}*${y}`)],
  'edge list with IF': [NODES, graph((x, y) => `=IF(${x}<>${y},1,0)`)],
  'running total': [PERIODS, { ...bits(PERIODS), [`B3:B${PERIODS + 2}`]: '=SUM(A$3:A3)', A1: '=SUM(B:B)' }],
};

for (const [name, [count, cells]] of Object.entries(MODELS).filter(([name]) => name.includes(process.argv[2] ?? ''))) {
  using book = sheet(cells);
  const decisions: Decision[] = [{ cells: `A3:A${count + 2}`, kind: 'binary' }];
  const { task } = resolve(book.workbook, {
    objective: { goal: 'min', cell: 'A1' },
    decisions,
    constraints: [],
    nonNegative: true,
  });

  const [start, used] = [performance.now(), process.cpuUsage()];
  const { objective } = derive(book.workbook, task);
  const [seconds, { user, system }] = [(performance.now() - start) / 1000, process.cpuUsage(used)];

  const point = Float64Array.from(task.variables, ({ initial }) => initial);
  if (isObstacle(objective) || !(Math.abs(valueAt(objective, point) / Number(book.value('A1')) - 1) < 1e-9))
    throw new Error(`The model of the ${name} is not the sheet's.`);
  console.log(`${name.padEnd(28)}${seconds.toFixed(2)} s, ${((user + system) / 1e6).toFixed(2)} s of CPU`);
}
