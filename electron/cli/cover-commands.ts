/** The flags of `cover`. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import { radiiIn, searchOf, spacesIn } from '../api/cell-lists.ts';
import { axesIn, symmetryIn, type Typed } from '../api/covering-job.ts';
import { FIELDS, MAX_MULTIPLICITY, METRICS, PLACEMENTS, cell, coveringSettings, type Cell } from '../api/covering.ts';
import type { ComputeOptions } from '../api/devices.ts';
import { MAX_SECONDS } from '../api/jobs.ts';
import { positiveNumber, wholeNumber, withOptions } from './arguments.ts';
import { withSpreadOptions } from './cluster-commands.ts';
import type { SearchOptions } from './cover.ts';
import type { OutputOptions } from './output.ts';

type CellFlags = Omit<Cell, 'goal'> & { readonly packing?: boolean };
type Question = Omit<CellFlags, 'axes' | 'radius'>;
type CellListFlags = Question & { readonly axes: number[][]; readonly radius: number[] };

const typed =
  <T>(read: (text: string) => Typed<T>) =>
  (text: string): T => {
    const { value, problem } = read(text);
    if (problem !== undefined) throw new InvalidArgumentError(problem);
    return value;
  };

function metricName(text: string): string {
  if (cell.shape.metric.safeParse(text).success) return text;
  throw new InvalidArgumentError(`It must be ${METRICS.join(', ')} or the name of a plugin.`);
}

function byteCount(text: string): number {
  const [, number, unit = ''] = /^(\d+(?:\.\d+)?) ?(?:([KMGT])(?:iB)?|B)?$/i.exec(text) ?? [];
  const bytes = Math.floor(Number(number) * 1024 ** ' KMGT'.indexOf(unit.toUpperCase()));
  if (Number.isSafeInteger(bytes)) return bytes;
  throw new InvalidArgumentError('It must be a number of bytes, or the like of 512MiB or 8GiB.');
}

function placement(text: string): unknown {
  const pairs = text.split(',').map((pair) => pair.split('='));
  const { data } = coveringSettings.shape.placement.safeParse(Object.fromEntries(pairs));
  if (data && pairs.every(({ length }) => length === 2)) return data;
  throw new InvalidArgumentError(`It must pair ${FIELDS.join(' or ')} with ${PLACEMENTS.join(', ')}, as in map=host.`);
}

/** Those that `solve` does not have too. */
export const coveringOptions = (): Option[] => [
  new Option('--symmetry <groups>', 'auto, none, or generators as JSON').argParser(typed(symmetryIn)),
  new Option('--device-budget <bytes>', 'the GPU memory that the fields may take').argParser(byteCount),
  new Option('--placement <field=place,...>', 'where a field lies, whatever the budget').argParser(placement),
];

const withQuestion = (command: Command): Command =>
  command
    .option('--metric <name>', `${METRICS.join(', ')} or a plugin`, metricName, 'hamming')
    .option('--multiplicity <n>', 'how many words each point needs', wholeNumber(1, MAX_MULTIPLICITY), 1)
    .option('--packing', 'no point may have more words near it than the multiplicity');

const questionOf = ({ metric, multiplicity, packing }: Question): Omit<Cell, 'axes' | 'radius'> => ({
  metric,
  multiplicity,
  goal: packing ? 'packing' : 'covering',
});

export function addCoverCommands(program: Command): void {
  const common = (): ComputeOptions & OutputOptions => program.opts();
  const load = () => import('./cover.ts');
  const cover = program.command('cover').description('find and verify covering codes and packings');

  const search = cover
    .command('search')
    .description('find a small covering, or a large packing')
    .requiredOption('--axes <sizes>', 'such as 3x3x3x2 or 3^3x2, or several as 3^4..6/2^8', typed(spacesIn))
    .requiredOption('--radius <r>', 'how far a word reaches, or several as 1..3', typed(radiiIn));
  withQuestion(search)
    .option('--time <seconds>', 'how long to search', positiveNumber(MAX_SECONDS))
    .option('--start <file>', 'a code to start from, which need not be valid')
    .option('--out <file>', 'save the code, one word a line unless the name ends in .csv or .json');
  const settings = withOptions(search, 'Search settings, chosen for you if left out:', [
    new Option('--seed <n>', 'by default a random one').argParser(wholeNumber(0, 2 ** 32 - 1)),
    new Option('--target <words>', 'stop at a code this good').argParser(wholeNumber(1, 2 ** 40)),
    ...coveringOptions(),
  ]);
  const spread = withSpreadOptions(search);
  search.action(async (own: CellListFlags & Partial<SearchOptions>) => {
    const posed = searchOf(own.axes, own.radius, questionOf(own));
    await (await load()).search(posed, settings(), { ...common(), ...own, spread: spread() });
  });

  const verify = cover
    .command('verify')
    .description('check a code against every point, and exit with 1 if it fails')
    .requiredOption('--axes <sizes>', 'such as 3x3x3x2 or 3^3x2', typed(axesIn))
    .requiredOption('--radius <r>', 'how far a word reaches', wholeNumber(0, cell.shape.radius.maxValue!));
  withQuestion(verify)
    .argument('<file>', 'one word a line')
    .action(async (file: string, own: CellFlags) =>
      (await load()).verifyFile(file, { axes: own.axes, radius: own.radius, ...questionOf(own) }, common()),
    );
}
