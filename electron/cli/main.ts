/** The `warpsheet` command. Each command loads only what it needs. */
import { Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { backendChoice, type ComputeOptions } from '../api/devices.ts';
import { ALGORITHMS } from '../api/ising.ts';
import { Refusal, messageOf } from '../api/refusal.ts';
import { ExitCode as MinerExitCode } from '../mining/miner/exit.ts';
import { causeOf } from '../platform/file-faults.ts';
import { CONVENTIONS } from '../workbook/files/csv/readings.ts';
import { wholeNumber } from './arguments.ts';
import { addCheckpointCommands } from './checkpoint-commands.ts';
import { addClusterCommands, deviceNumber } from './cluster-commands.ts';
import type { CompeteOptions } from './compete.ts';
import { addCoverCommands } from './cover-commands.ts';
import { addJobCommands } from './job-commands.ts';
import type { MergeOptions } from './merge.ts';
import { addMineCommand } from './mine-command.ts';
import { addOptimizeCommand } from './optimize-command.ts';
import { printable, type OutputOptions } from './output.ts';
import type { ProbeOptions } from './probe.ts';
import type { RecalcOptions } from './recalc.ts';
import type { ServeOptions } from './serve.ts';
import type { SoakOptions } from './soak.ts';
import { asSentence, groupHelp, refuseStrayWords } from './usage.ts';
import type { WaitsOptions } from './waits.ts';

const ExitCode = { refused: 1, usage: 2, fault: 70, brokenPipe: 141 } as const;

const MAX_WINDOW = 4096;

function windowSizes(text: string): number[] {
  const sizes = text.split(',').map((size) => (/^\s*\d+\s*$/.test(size) ? Number(size) : 0));
  if (sizes.every((size) => size >= 1 && size <= MAX_WINDOW)) return sizes;
  throw new InvalidArgumentError(`It must be whole numbers from 1 to ${MAX_WINDOW}, with commas between.`);
}

/** A miner has its contract's code. A global flag may be refused before the command has been looked for. */
const usageExitCode = (): number =>
  [process.argv[2], program.args[0]].includes('mine') ? MinerExitCode.usage : ExitCode.usage;

const program = new Command('warpsheet')
  .description(manifest.description)
  .version(manifest.version)
  .configureOutput({ outputError: (text, write) => write(`${asSentence(text)}\n`) })
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : usageExitCode()));

/** Options that every command takes, before or after its name. */
program
  .option('--json', 'print one JSON value on stdout and nothing else', false)
  .addOption(
    new Option('--backend <name>', 'where to compute')
      .choices(backendChoice.options)
      .env('WARPSHEET_BACKEND')
      .default('auto'),
  )
  .option('--device <n>', 'which GPU, or all of them for a solve or a covering search', deviceNumber, 0)
  .addOption(
    new Option('--profile <name>', 'treat the GPU as a small one')
      .choices(['native', 'constrained'])
      .env('WARPSHEET_PROFILE'),
  )
  .configureHelp({ showGlobalOptions: true })
  .hook('preAction', () => {
    // Native code and child processes both read it from the environment.
    const { profile } = program.opts<{ profile?: string }>();
    if (profile !== undefined) process.env.WARPSHEET_PROFILE = profile;
  });

const common = (): ComputeOptions & OutputOptions => program.opts();
type Own<T> = Omit<T, keyof ReturnType<typeof common>>;

program
  .command('recalc')
  .description('recalculate a workbook, and print its values or save it')
  .argument('<file>', 'an .xlsx, .csv, .tsv or .warp, which is left as it is')
  .option(
    '--set <assignment>',
    "first enter a value ('Sheet1!A1=5') or formula ('Sheet1!B1==A1*2')",
    (next, all: string[]) => [...all, next],
    [],
  )
  .option('--out <file>', 'save as .xlsx, .csv, .tsv or .warp')
  .option('--sheet <name>', 'the sheet to save as .csv or .tsv')
  .addOption(
    new Option('--date-order <order>', 'how a .csv writes dates such as 01/02/2024').choices(CONVENTIONS.dateOrder),
  )
  .addOption(
    new Option('--decimal-mark <mark>', 'how a .csv writes numbers such as 1,234').choices(CONVENTIONS.decimalMark),
  )
  .action(async (file: string, options: Own<RecalcOptions>) =>
    (await import('./recalc.ts')).recalc(file, { ...common(), ...options }),
  );

program
  .command('edit')
  .description('apply one Sheet1!A1=... from each line of stdin, and print "ok N" once line N is durable')
  .argument('<file>', 'a .warp, which is created if need be')
  .action(async (file: string) => (await import('./edit.ts')).edit(file, common()));

program
  .command('merge')
  .description('combine two copies of a workbook that were edited apart, and list the conflicts')
  .argument('<first>', 'a .warp, which is left as it is')
  .argument('<second>', 'another copy of it, also left as it is')
  .requiredOption('--out <file>', 'the .warp to save')
  .action(async (first: string, second: string, options: Own<MergeOptions>) =>
    (await import('./merge.ts')).merge(first, second, { ...common(), ...options }),
  );

program
  .command('serve')
  .description('put the app in a browser')
  .argument('[file]', 'the workbook to open, or the link of one to join; by default the last one')
  .option('--example', 'open the example workbook')
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .option('--port <n>', 'the port; 0 takes any free one', wholeNumber(0, 65_535), 0)
  .addOption(new Option('--token <text>', 'the secret in the address; by default a random one').env('WARPSHEET_TOKEN'))
  .option('--share', 'share the workbook for this run, and print a read-only and a read-write link')
  .option('--share-host <address>', 'the address to share on; any but loopback is encrypted (default: 127.0.0.1)')
  .option(
    '--share-port <n>',
    'the port to share on; by default the one used before, or a free one',
    wholeNumber(0, 65_535),
  )
  .option('--share-name <host>', 'what the links call this computer')
  .option('--share-tls', 'encrypt on loopback too')
  .option('--share-cert <file>', 'a PEM certificate to use in place of our own')
  .option('--share-key <file>', 'its private key')
  .option('--revoke <id>', 'first revoke a link', (next, all: string[]) => [...all, next], [])
  .option('--name <text>', 'what others see you as, from now on')
  .action(async (file: string | undefined, options: Own<ServeOptions>) =>
    (await import('./serve.ts')).serve({ ...common(), ...options, file }),
  );

program
  .command('waits')
  .description('count the WAIT edges of a task graph that a bounded window would clear')
  .argument('<file>', 'a deps.json, which may be gzipped, or a workbook for its own plan')
  .option('--window <sizes>', 'how many tasks back to look', windowSizes, [64, 128, 256])
  .action(async (file: string, options: Own<WaitsOptions>) =>
    (await import('./waits.ts')).waits(file, { ...common(), ...options }),
  );

addCheckpointCommands(program);
addOptimizeCommand(program);
addJobCommands(program);
addMineCommand(program);
addCoverCommands(program);
addClusterCommands(program);

const miners = program.command('miners').description('list and steer the miners that are running');
miners
  .command('list', { isDefault: true })
  .description('list the miners, and what each is giving way to')
  .action(async () => (await import('./miners.ts')).list(common()));
for (const [name, wish, description] of [
  ['pause', 'paused', 'hold a miner still'],
  ['stop', 'parked', 'park a miner: it frees its device and stays connected'],
  ['resume', 'running', 'let a paused or parked miner go on'],
] as const) {
  miners
    .command(name)
    .description(description)
    .argument('[label]', 'its --miner-id; by default every miner')
    .action(async (label?: string) => (await import('./miners.ts')).steer(label, wish, common()));
}

program
  .command('devices')
  .description('list the CPU and the GPUs')
  .action(async () => (await import('./devices.ts')).devices(common()));

program
  .command('diagnostics')
  .description('print versions, devices and recent errors, to send with the report of a problem')
  .action(async () => (await import('./devices.ts')).diagnostics(common()));

program
  .command('probe')
  .description('show the largest models that the solvers can hold')
  .option('--measure', 'time each storage tier, which takes a few seconds', false)
  .option('--max-nodes <n>', 'a cap on the number of variables', wholeNumber(1, 2 ** 31))
  .addOption(new Option('--algorithm <name>', 'by default, every one').choices(ALGORITHMS))
  .action(async (options: Own<ProbeOptions>) => (await import('./probe.ts')).probe({ ...common(), ...options }));

program
  .command('soak')
  .description('mine for a built-in coordinator, and log the rate, power, clock, temperature and memory')
  .option('--time <seconds>', 'for how long', wholeNumber(2, 1_000_000), 180)
  .option('--interval <seconds>', 'between samples', wholeNumber(1, 86_400), 30)
  .action(async (options: Own<SoakOptions>) => (await import('./soak.ts')).soak({ ...common(), ...options }));

program
  .command('compete')
  .description('use the GPU as another program would, to see miners and jobs give way')
  .option('--load <percent>', 'how much of the time to keep it busy', wholeNumber(1, 100), 100)
  .option('--memory <percent>', 'how much of its memory to take', wholeNumber(0, 99), 0)
  .action(async (options: Own<CompeteOptions>) => (await import('./compete.ts')).compete({ ...common(), ...options }));

program
  .command('selftest')
  .description('check the chosen back end against the reference')
  .argument('[prefix]', 'run only the checks whose names begin so')
  .action(async (prefix?: string) => (await import('./selftest.ts')).selftest(prefix, common()));

program
  .command('bench')
  .description('check the answers of each benchmark, and time it')
  .argument('[prefix]', 'run only the benchmarks whose names begin so')
  .action(async (prefix?: string) => (await import('./bench.ts')).bench(prefix, common()));

groupHelp(program);
refuseStrayWords(program);

// Notes that nobody reads are no reason to stop.
process.stderr.on('error', () => undefined);
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has seen all that it wants.
  if (error.code === 'EPIPE') process.exit(ExitCode.brokenPipe);
  console.error(`Cannot write the output: ${causeOf(error) ?? messageOf(error)}.`);
  process.exit(ExitCode.refused);
});

try {
  // Left to guess, Commander takes Electron's Node for a windowed app, whose arguments start one earlier.
  await program.parseAsync(process.argv, { from: 'node' });
} catch (error) {
  console.error(printable(error instanceof Refusal ? error.message : `Warpsheet failed: ${messageOf(error)}`));
  if (process.env.WARPSHEET_DEBUG) console.error(error);
  process.exitCode = error instanceof Refusal ? ExitCode.refused : ExitCode.fault;
  // An open stdin would keep the process alive.
  process.stdin.destroy();
}
