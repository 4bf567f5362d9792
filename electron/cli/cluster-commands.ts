/** The flags of `worker`, and those that make a campaign of a job. */
import { Option, type Command } from 'commander';
import { MAX_SLOTS_A_DEVICE, MAX_TASKS, checkedQueue, type Spread } from '../api/cluster.ts';
import type { ComputeOptions } from '../api/devices.ts';
import { wholeNumber, withOptions } from './arguments.ts';
import type { OutputOptions } from './output.ts';
import type { WorkerFlags } from './worker.ts';

const MAX_DEVICE = 1023;

export const deviceNumber = (text: string): number | 'all' =>
  text === 'all' ? text : wholeNumber(0, MAX_DEVICE)(text);

/** It has no parser, since Commander would repeat a wrong value, password and all. */
const queue = (description: string): Option => new Option('--queue <url>', description);
const slots = (): Option =>
  new Option('--slots <n>', 'how many tasks run side by side on each device').argParser(
    wholeNumber(1, MAX_SLOTS_A_DEVICE),
  );

/** Returns the way to read them, which gives undefined for a job that is not spread. */
export function withSpreadOptions(command: Command): () => Spread | undefined {
  const flags = withOptions(command, 'Several GPUs (with --device all) or machines:', [
    queue('hand the tasks to the workers on this Redis or Valkey server'),
    new Option('--tasks <n>', 'how many tasks, each with the whole time; by default one a slot').argParser(
      wholeNumber(1, MAX_TASKS),
    ),
    slots(),
  ]);
  return () => {
    const spread: Spread = { ...flags(), ...(command.optsWithGlobals().allGpus === true && { allGpus: true }) };
    if (spread.queue !== undefined) checkedQueue(spread.queue);
    return Object.keys(spread).length > 0 ? spread : undefined;
  };
}

export function addClusterCommands(program: Command): void {
  program.hook('preAction', (_, command) => {
    if (program.opts().device !== 'all') return;
    if (!command.options.some(({ long }) => long === '--queue')) {
      program.error(`error: ${command.name()} runs on one device, so --device must be a number`);
    }
    program.setOptionValueWithSource('device', 0, 'cli').setOptionValue('allGpus', true);
  });

  program
    .command('worker')
    .description('take tasks of solves and covering searches from a queue, on every GPU or else the CPU')
    .addOption(queue('the Redis or Valkey server, such as redis://host:6379').makeOptionMandatory())
    .option('--name <text>', "what submitters see it as; by default the host's name and the process id")
    .addOption(slots())
    .option('--wait', 'keep trying a server that cannot be used yet, as when both start at boot')
    .action(async (own: WorkerFlags) => {
      const common = program.opts<ComputeOptions & OutputOptions & { allGpus?: true }>();
      const allGpus = common.allGpus ?? program.getOptionValueSource('device') === 'default';
      await (await import('./worker.ts')).worker(own, { ...common, spread: { allGpus, slots: own.slots } });
    });
}
