/** Quadratic over binary cells with one cardinality constraint, for the annealers. The assets are made up. */
import { columnName } from '../../api/grid.ts';
import type { Author } from '../authoring.ts';
import { Random } from '../numeric/random.ts';
import { DECISION, HEADING, INPUT, REMARK, RESULT, RIGHT, writeTitle } from './looks.ts';

const SECTORS = ['Energy', 'Banks', 'Health', 'Software', 'Retail'];
const ASSETS = 40;
const [MARKET_VOLATILITY, SECTOR_VOLATILITY] = [0.14, 0.11];
const PERCENT = '0.00%';

const [FIRST, LAST] = [5, 4 + ASSETS];
/** The matrix starts in column J. */
const LAST_COLUMN = columnName(8 + ASSETS);
const HOLD = `D${FIRST}:D${LAST}`;
const COVARIANCE = `J${FIRST}:${LAST_COLUMN}${LAST}`;

const rounded = (value: number): number => Number(value.toFixed(4));

export function writePortfolio(author: Author): void {
  const random = new Random(7);
  const assets = Array.from({ length: ASSETS }, (_, index) => {
    const sector = SECTORS[index % SECTORS.length]!;
    const [beta, own] = [0.5 + random.next(), 0.1 + 0.2 * random.next()];
    const name = `${sector} ${1 + Math.floor(index / SECTORS.length)}`;
    return { name, sector, beta, own, mean: rounded(0.01 + 0.05 * beta + 0.04 * random.next()) };
  });
  // One factor for the market and one for each sector, so the matrix is positive definite.
  const covariances = assets.map((a) =>
    assets.map((b) => {
      const shared = a.beta * b.beta * MARKET_VOLATILITY ** 2 + Number(a.sector === b.sector) * SECTOR_VOLATILITY ** 2;
      return rounded(shared + Number(a === b) * a.own ** 2);
    }),
  );

  writeTitle(author, 'Choose a portfolio', 'A 1 under "Hold" buys the asset. Those that are held get equal weights.');
  author.rows('A4', [
    ['Asset', 'Return', 'Volatility', 'Hold'],
    ...assets.map(({ name, mean }, i) => [name, mean, `=SQRT(${columnName(9 + i)}${FIRST + i})`, 0]),
  ]);
  author.format(`B${FIRST}:C${LAST}`, PERCENT);
  author.rows('F4', [
    ['The portfolio', ''],
    ['Assets to hold', 8],
    ['Risk aversion', 2],
    [],
    ['Assets held', `=SUM(${HOLD})`],
    ['Return', `=SUMPRODUCT(B${FIRST}:B${LAST},${HOLD})/G5`],
    ['Variance', `=SUMPRODUCT(MMULT(${COVARIANCE},${HOLD}),${HOLD})/G5^2`],
    ['Volatility', '=SQRT(G10)'],
    ['Return less risk', '=G9-G6*G10'],
  ]);
  author.format('G9:G12', PERCENT);
  author.format('G10', '0.0000');
  author.rows('I4', [
    ['Covariance', ...assets.map(({ name }) => name)],
    ...assets.map(({ name }, i) => [name, ...covariances[i]!]),
  ]);
  author.format(COVARIANCE, '0.0000');

  author.style(`A4:D4 F4:G4 I4:${LAST_COLUMN}4`, HEADING);
  author.style(`B4:C4 J4:${LAST_COLUMN}4`, RIGHT);
  author.style('D4', { horizontal: 'center' });
  author.style(HOLD, DECISION);
  author.style('G5:G6', INPUT);
  author.style('F12:G12', RESULT);
  author.style(COVARIANCE, REMARK);
  author.widths([100, 72, 84, 60, 24, 132, 80, 24, 100, ...assets.map(() => 92)]);
  author.model({
    objective: { goal: 'max', cell: 'G12' },
    decisions: [{ cells: HOLD, kind: 'binary' }],
    constraints: [{ left: 'G8', relation: '=', right: 'G5' }],
    nonNegative: true,
  });
}
