/** The workbook that a new user sees: a stress test of a million made-up mortgages. */
import type { Author } from '../authoring.ts';
import { Random } from '../numeric/random.ts';
import { HEADING, INPUT, RESULT, RIGHT } from './looks.ts';

const LOANS = 1_000_000;
const LAST_ROW = LOANS + 1;
/** How much of a national fall in prices each one takes. */
const REGIONS = { Capital: 1.3, Coast: 1.15, East: 0.95, North: 0.8, South: 1.05, West: 0.9 };
const [MONEY, MILLIONS, PERCENT] = ['#,##0', '#,##0.0,," m"', '0.00%'];

const column = (letter: string): string => `${letter}2:${letter}${LAST_ROW}`;

function writeLoans(author: Author): void {
  const random = new Random(1);
  const regions = Object.keys(REGIONS);
  const homeValues = Float64Array.from(
    { length: LOANS },
    () => 1000 * Math.round(140 + 620 * random.next() * random.next()),
  );
  const headings = [
    'Region',
    'Home value',
    'Balance',
    'Income',
    'Stressed value',
    'Loan to value',
    'Interest burden',
    'Default risk',
    'Expected loss',
  ];
  headings.forEach((heading, i) => author.type(`${'EFGHIJKLM'.charAt(i)}1`, heading));
  author.data(column('E'), () => random.pick(regions));
  author.data(column('F'), (i) => homeValues[i]!, MONEY);
  author.data(column('G'), (i) => 100 * Math.round((homeValues[i]! * (0.35 + 0.6 * random.next())) / 100), MONEY);
  author.data(column('H'), (i) => 500 * Math.round(homeValues[i]! / (3.5 + 3 * random.next()) / 500), MONEY);
  author.type(column('I'), '=F2*(1-$B$3*VLOOKUP(E2,$A$14:$B$19,2,FALSE))', MONEY);
  author.type(column('J'), '=G2/I2', '0%');
  author.type(column('K'), '=G2*$B$2/H2', '0%');
  author.type(column('L'), '=1/(1+EXP(8.5-2.5*J2-6*K2-18*$B$4))', PERCENT);
  author.type(column('M'), '=L2*MAX(G2-I2*(1-$B$5),0)', MONEY);
}

function writeSummary(author: Author): void {
  const lines: [label: string, input?: string, format?: string][] = [
    ['Change a number below'],
    ['Mortgage rate', '0.055', PERCENT],
    ['Fall in house prices', '0.2', PERCENT],
    ['Unemployment', '0.07', PERCENT],
    ['Cost of a forced sale', '0.15', PERCENT],
    [''],
    ['Loans', '=COUNT(G:G)', MONEY],
    ['Total balance', '=SUM(G:G)', MILLIONS],
    ['Average default risk', '=AVERAGE(L:L)', PERCENT],
    ['Expected loss', '=SUM(M:M)', MILLIONS],
    ['Loss rate', '=B10/B8', PERCENT],
    [''],
    ['Region', 'Sensitivity'],
    ...Object.entries(REGIONS).map(([region, share]): [string, string, string] => [region, String(share), '0.00']),
  ];
  lines.forEach(([label, input, format], i) => {
    author.type(`A${i + 1}`, label);
    if (input !== undefined) author.type(`B${i + 1}`, input, format);
  });
  author.type('C13', 'Expected loss');
  author.type('C14:C19', '=SUMIFS(M:M,E:E,A14)', MILLIONS);
}

export function writeMortgages(author: Author): void {
  writeSummary(author);
  writeLoans(author);
  author.style('A1:B1 A13:C13 E1:M1', HEADING);
  author.style('B13:C13 F1:M1', RIGHT);
  author.style('B2:B5 B14:B19', INPUT);
  author.style('A11:B11', RESULT);
  author.widths([168, 104, 112, 24, 72, 100, 84, 80, 120, 108, 124, 100, 112]);
  // A reverse stress test: how far can prices fall before the book loses 2%?
  author.model({
    objective: { goal: 'max', cell: 'B3' },
    decisions: [{ cells: 'B3', kind: 'continuous', lower: 0, upper: 0.6 }],
    constraints: [{ left: 'B11', relation: '<=', right: '2%' }],
    nonNegative: true,
  });
}
