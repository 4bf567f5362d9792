/** The flags of `optimize`. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { ComputeOptions } from '../api/devices.ts';
import { MAX_SECONDS } from '../api/jobs.ts';
import { ENGINES } from '../api/optimize-job.ts';
import type { Constraint, Objective, Relation } from '../api/optimize.ts';
import { BRACKETS, QUOTED_SHEET, STRING } from '../workbook/formula/scanner.ts';
import { positiveNumber, wholeNumber } from './arguments.ts';
import type { OptimizeOptions } from './optimize.ts';
import type { OutputOptions } from './output.ts';

const TOKEN = new RegExp(String.raw`${STRING}|${QUOTED_SHEET}|${BRACKETS}|[<=>≤≥]+|[()]`, 'gu');
const SIGNS: Partial<Record<string, Relation>> = {
  '<=': '<=',
  '≤': '<=',
  '=': '=',
  '==': '=',
  '>=': '>=',
  '≥': '>=',
};

/** `A1<=B1`, or a chain such as `0<=A1:A9<=5`. A sign in a sheet's name or between brackets is not the relation. */
export function comparisonsIn(text: string): Extract<Constraint, { right: string }>[] {
  let depth = 0;
  const signs = [...text.matchAll(TOKEN)].filter(([token]) => {
    depth += Number(token === '(') - Number(token === ')');
    return depth === 0 && /^[<=>≤≥]/.test(token);
  });
  const ends = signs.map((sign) => sign.index + sign[0].length);
  const sides = [0, ...ends].map((start, i) => text.slice(start, signs[i]?.index).trim());
  if (signs.length === 0 || sides.includes('') || signs.some(([sign]) => !SIGNS[sign]))
    throw new InvalidArgumentError('It must compare two sides by <=, = or >=, as Sheet1!C1<=Sheet1!C2 does.');
  return signs.map(([sign], i) => ({ left: sides[i]!, relation: SIGNS[sign]!, right: sides[i + 1]! }));
}

function target(text: string): Objective {
  const [, cell, value] = /^(.+)=([^=]+)$/.exec(text) ?? [];
  if (cell && value?.trim() && Number.isFinite(Number(value))) return { goal: 'value', cell, value: Number(value) };
  throw new InvalidArgumentError('It must be a cell and a number, such as Sheet1!B9=100.');
}

const repeatable = <T>(flags: string, description: string, read: (text: string) => T[]): Option =>
  new Option(flags, description).argParser((text, all?: T[]) => [...(all ?? []), ...read(text)]);

const ranges = (flag: string, description: string): Option =>
  repeatable(`${flag} <range>`, description, (text) => [text]);

function once(option: Option, read: (text: string) => Objective): Option {
  const others = ['maximize', 'minimize', 'target'].filter((name) => name !== option.attributeName());
  return option.conflicts(others).argParser((text, earlier?: Objective) => {
    if (earlier) throw new InvalidArgumentError('A model has only one objective.');
    return read(text);
  });
}

const modelOptions = (): Option[] => [
  once(new Option('--maximize <cell>', 'the objective'), (cell) => ({ goal: 'max', cell })),
  once(new Option('--minimize <cell>', 'the objective'), (cell) => ({ goal: 'min', cell })),
  once(new Option('--target <cell=value>', 'the objective, if it is to reach a value'), target),
  ranges('--binary', 'cells to set to 0 or 1'),
  ranges('--integer', 'cells to set to whole numbers'),
  ranges('--continuous', 'cells to set to any numbers'),
  ranges('--all-different', 'n cells to set to 1 to n, in some order'),
  repeatable('--subject-to <constraint>', "such as 'Sheet1!C1<=Sheet1!C2' or '0<=B2:B9<=5'", comparisonsIn),
  new Option('--allow-negative', 'let a cell with no lower bound go below 0'),
  new Option('--sheet <name>', 'the sheet of references that name none, and of the saved model'),
];

export function addOptimizeCommand(program: Command): void {
  const command = program
    .command('optimize')
    .alias('optimise')
    .description('find the best values for some cells of a workbook')
    .argument('<file>', 'an .xlsx, .csv, .tsv or .warp, which is left as it is')
    .option('--time <seconds>', 'the longest to search; by default 10', positiveNumber(MAX_SECONDS))
    .option('--seed <n>', 'by default a random one', wholeNumber(0, 2 ** 32 - 1))
    .addOption(new Option('--engine <name>', 'by default the model decides').choices(['auto', ...ENGINES]))
    .option('--out <file>', 'save the workbook with the answer in it')
    .addOption(new Option('--export <file>', 'save the model as .lp or .qubo, and do not solve it').conflicts('out'));
  for (const option of modelOptions())
    command.addOption(option.helpGroup("The model, laid over the workbook's own unless cells to set are named:"));
  command.action(async (file: string, own: OptimizeOptions) =>
    (await import('./optimize.ts')).optimize(file, { ...program.opts<ComputeOptions & OutputOptions>(), ...own }),
  );
}
