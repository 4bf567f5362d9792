/** The flags of `solve` and `jobs`. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Spread } from '../api/cluster.ts';
import type { ComputeOptions } from '../api/devices.ts';
import { DECIMAL_MARKS, SENSES } from '../api/ising-job.ts';
import { solverSettings } from '../api/ising.ts';
import { EXPORT_FORMATS, MAX_SECONDS } from '../api/jobs.ts';
import { MODEL_FORMATS, PROBLEMS } from '../api/model-files.ts';
import { finiteNumber, positiveNumber, wholeNumber, withOptions } from './arguments.ts';
import { withSpreadOptions } from './cluster-commands.ts';
import { coveringOptions } from './cover-commands.ts';
import type { ContinueOptions, ExportOptions } from './jobs.ts';
import type { OutputOptions } from './output.ts';
import type { SolveOptions, SolverFlags } from './solve.ts';

const { shape } = solverSettings;

const choice = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, description).choices(choices);

/** Its bounds are those of the setting. */
function count(flags: string, description: string, setting: keyof SolverFlags & keyof typeof shape): Option {
  const { minValue, maxValue } = shape[setting].unwrap() as { minValue: number; maxValue: number };
  return new Option(flags, description).argParser(wholeNumber(minValue, maxValue));
}

function betaRange(text: string): [number, number] {
  const range = shape.betaRange.safeParse(text.split(',').map(Number)).data;
  if (!range) throw new InvalidArgumentError('It must be two numbers above 0, the lower first, with a comma between.');
  return range;
}

const solverOptions = (): Option[] => [
  choice('--algorithm <name>', 'how to search', shape.algorithm.unwrap().options),
  count('--seed <n>', 'by default a random one', 'seed'),
  new Option('--target <objective>', 'stop at an objective this good').argParser(finiteNumber),
  count('--reads <n>', 'how many states to anneal side by side', 'reads'),
  count('--sweeps <n>', 'the length of each round', 'sweeps'),
  count('--sweeps-per-beta <n>', 'sweeps at each temperature', 'sweepsPerBeta'),
  count('--rounds <n>', 'how many times the reads start afresh', 'rounds'),
  choice('--schedule <shape>', 'how beta rises', shape.schedule.unwrap().options),
  new Option('--beta-range <first,last>', 'the inverse temperatures to run between').argParser(betaRange),
  new Option('--start <file>', 'start from a JSON result, or from one state on each line'),
  new Option('--exact', 'refuse a model whose coefficients would be rounded'),
  count('--max-nodes <n>', 'refuse a model with more variables', 'maxNodes'),
];

const time = (description: string): Option =>
  new Option('--time <seconds>', description).argParser(positiveNumber(MAX_SECONDS));
const checkpoint = (): Option =>
  new Option('--checkpoint <n>', 'as "jobs show" numbers them; by default the newest').argParser(
    wholeNumber(1, 2 ** 31),
  );
const out = (description = 'save the solution as .csv or .json, or a code as text'): Option =>
  new Option('--out <file>', description);

const withSolverOptions = (command: Command): (() => SolverFlags) =>
  withOptions(command, 'Solver settings, chosen for you if left out:', solverOptions());

export function addJobCommands(program: Command): void {
  const common = (): ComputeOptions & OutputOptions => program.opts();
  const continuing = (own: ContinueOptions, spread: Spread | undefined): ContinueOptions => {
    const { json, backend, device } = common();
    const isPlaced = ['backend', 'device'].some((name) => program.getOptionValueSource(name) !== 'default');
    return { ...own, json, compute: isPlaced || spread ? { backend, device, spread } : undefined };
  };
  const load = () => import('./jobs.ts');

  const solve = program
    .command('solve')
    .description('find the best assignment of a Max-Cut, QUBO or Ising model')
    .argument('<file>', 'the model, which may be gzipped')
    .addOption(choice('--format <name>', 'by default it is told from the content', MODEL_FORMATS))
    .addOption(choice('--problem <kind>', 'what the numbers mean, where the format does not say', PROBLEMS))
    .addOption(choice('--sense <sense>', "by default the format's own", SENSES))
    .addOption(choice('--decimal-mark <mark>', 'how a .csv writes numbers such as 1,234', DECIMAL_MARKS))
    .addOption(time('how long to search'))
    .addOption(out('save the solution as .csv or .json'));
  const solveFlags = withSolverOptions(solve);
  const solveSpread = withSpreadOptions(solve);
  solve.action(async (file: string, own: Partial<SolveOptions>) =>
    (await import('./solve.ts')).solve(file, solveFlags(), { ...common(), ...own, spread: solveSpread() }),
  );

  const jobs = program.command('jobs').description('list, steer, resume and export jobs');
  const onJob = (name: string, description: string): Command =>
    jobs.command(name).description(description).argument('<id>', 'as "jobs list" shows it');

  jobs
    .command('list', { isDefault: true })
    .description('list the jobs, newest first')
    .action(async () => (await load()).list(common()));
  onJob('show', 'describe a job and its checkpoints').action(async (id: string) => (await load()).show(id, common()));
  const resume = onJob('resume', 'go on with a job, and print its result')
    .addOption(time('how much longer to search'))
    .addOption(checkpoint())
    .addOption(out());
  const resumeSpread = withSpreadOptions(resume);
  resume.action(async (id: string, own: ContinueOptions) => (await load()).resume(id, continuing(own, resumeSpread())));

  const branch = onJob('branch', 'start a new job from a checkpoint, with other settings if wanted')
    .addOption(time('how long to search'))
    .addOption(checkpoint())
    .addOption(out());
  const branchFlags = withSolverOptions(branch);
  const coveringFlags = withOptions(branch, 'Covering settings, besides --seed and --target:', coveringOptions());
  const branchSpread = withSpreadOptions(branch);
  branch.action(async (id: string, own: ContinueOptions) =>
    (await load()).branch(id, { ...branchFlags(), ...coveringFlags() }, continuing(own, branchSpread())),
  );

  onJob('export', "print or save a job's best solution")
    .addOption(checkpoint())
    .addOption(choice('--format <name>', 'by default json, or what --out ends in', EXPORT_FORMATS))
    .addOption(out())
    .action(async (id: string, own: ExportOptions) => (await load()).exportResult(id, { ...common(), ...own }));
  onJob('pause', 'stop a job for now, and free its device').action(async (id: string) =>
    (await load()).stop(id, 'pause', common()),
  );
  onJob('cancel', 'end a job, keeping its best').action(async (id: string) =>
    (await load()).stop(id, 'cancel', common()),
  );
  onJob('delete', 'delete a job and its checkpoints').action(async (id: string) => (await load()).remove(id, common()));
}
