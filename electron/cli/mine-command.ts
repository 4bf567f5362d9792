/** The flags of `mine`, which are also those of the three miner executables. */
import { Option, type Command } from 'commander';
import { MINER_ALGORITHMS } from '../api/mining.ts';
import { positiveNumber, wholeNumber } from './arguments.ts';
import type { MineOptions } from './mine.ts';

const MAX_SECONDS = 2_000_000;
const MAX_UINT32 = 2 ** 32 - 1;

export function addMineCommand(program: Command): void {
  program
    .command('mine')
    .description('mine for a quip.network coordinator, or practise with no network')
    .addOption(new Option('--algorithm <name>', 'how to anneal').choices(MINER_ALGORITHMS).default('msa'))
    .option('--quip-coordinator <uri>', 'mine for the coordinator at unix://PATH, with QUIP_SESSION_TOKEN')
    .addOption(new Option('--practice', 'mine for a built-in coordinator').conflicts('quipCoordinator'))
    .option('--time <seconds>', 'how long to practise; by default until Ctrl+C', positiveNumber(MAX_SECONDS))
    .option('--capabilities', 'print what the miner advertises, as JSON')
    .option('--solve', 'solve the JSON problem on stdin')
    .option('--check', 'open the device, and exit')
    .option('--probe-capacity', 'show the largest models that the device can hold')
    .option('--miner-id <id>', 'a label, which never selects the device; by default cuda-N')
    .option('--log-level <level>', 'error, warn, info, debug or trace', 'info')
    .option('--sweeps-per-beta <n>', 'sweeps at each temperature of a job', wholeNumber(1, MAX_UINT32))
    .option('--max-nodes <n>', 'advertise and take no more nodes than this', wholeNumber(1, MAX_UINT32))
    .option('--yielding', 'give way to other programs that use the GPU')
    .option('--utilization <percent>', 'their load above which to give way', wholeNumber(1, 100))
    .option('--stall-floor-secs <seconds>', 'the least wait that counts as a stall', wholeNumber(1, MAX_SECONDS))
    .option('--stall-secs-per-sweep <seconds>', 'raises that wait for long jobs', positiveNumber(MAX_SECONDS))
    .action(async (_, command: Command) => (await import('./mine.ts')).mine(command.optsWithGlobals<MineOptions>()));
}
