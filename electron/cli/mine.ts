/** The modes of a miner. Stdout is for answers only, and the exit codes are the contract's. */
import { text } from 'node:stream/consumers';
import type { ComputeOptions } from '../api/devices.ts';
import type { MinerAlgorithm } from '../api/mining.ts';
import { messageOf } from '../api/refusal.ts';
import { capabilitiesJson } from '../mining/miner/capabilities.ts';
import { withCheckedDriver, withDriver } from '../mining/miner/device.ts';
import { ExitCode, MinerExit, refusingWith } from '../mining/miner/exit.ts';
import { LOG_LEVELS, stderrLog, type Log } from '../mining/miner/log.ts';
import type { MinerOptions } from '../mining/miner/miner.ts';
import { TOKEN_VARIABLE } from '../mining/wire/messages.ts';
import { counted } from '../platform/file-faults.ts';
import { warpsheetHome } from '../platform/paths.ts';
import { report, stream, table, type OutputOptions } from './output.ts';

export interface MineOptions
  extends ComputeOptions, OutputOptions, Pick<MinerOptions, 'maxNodes' | 'sweepsPerBeta' | 'yielding' | 'utilization'> {
  readonly algorithm: MinerAlgorithm;
  readonly quipCoordinator?: string;
  readonly practice?: boolean;
  readonly time?: number;
  readonly capabilities?: boolean;
  readonly solve?: boolean;
  readonly check?: boolean;
  readonly probeCapacity?: boolean;
  readonly minerId?: string;
  readonly logLevel: string;
  readonly stallFloorSecs?: number;
  readonly stallSecsPerSweep?: number;
}

/** A miner never falls back to the CPU, where it would take a GPU's share of the work and not do it. */
function minerOf(options: MineOptions, log: Log): MinerOptions {
  const { device, stallFloorSecs: floorSeconds, stallSecsPerSweep: secondsPerSweep } = options;
  const backend = options.backend === 'cpu' ? 'cpu' : 'cuda';
  const label = options.minerId ?? (backend === 'cpu' ? 'cpu-0' : `cuda-${device}`);
  const [, labelled = device] = /^cuda-(\d+)$/.exec(label) ?? [];
  if (Number(labelled) !== device) log('warn', `The label ${label} disagrees with --device ${device}, which decides.`);
  return { ...options, backend, label, home: warpsheetHome(), stall: { floorSeconds, secondsPerSweep }, log };
}

/** The first Ctrl+C ends the session in good order, and the second ends the process. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => controller.abort());
  return controller.signal;
}

async function practise(options: MineOptions, miner: MinerOptions): Promise<void> {
  const { minePractice } = await import('../mining/practice.ts');
  const practice = { ...miner, compute: options, label: options.minerId, seconds: options.time };
  const result = await minePractice(practice, interruption());
  const { algorithm, deviceName, uptimeSeconds, salts, jobs, hits, target, best } = result;
  const row = (name: string, count: number, meaning: string) =>
    [name, counted(count), `${(count / uptimeSeconds).toFixed(1)}/s`, meaning] as const;
  report(options, result, () => [
    `Practice with ${algorithm} on ${deviceName}, for ${uptimeSeconds.toFixed(1)} s`,
    ...table([
      row('salts', salts, 'problems looked at'),
      row('jobs', jobs, 'solved in full, and verified'),
      row('hits', hits, 'below the target'),
    ]),
    `The best energy was ${best ?? 'unknown'} milli, for a target of ${target ?? 'none'}.`,
  ]);
}

async function solveStdin(miner: MinerOptions): Promise<void> {
  const { solve } = await import('../mining/miner/solve.ts');
  await withCheckedDriver(miner, async (driver) => stream(await solve(driver, miner, await text(process.stdin))));
}

const check = ({ json }: MineOptions, miner: MinerOptions): Promise<void> =>
  withCheckedDriver(miner, ({ backend, deviceName, width }) => {
    miner.log('info', `${deviceName} is ready, for ${width} problems at once.`);
    if (json) console.log(JSON.stringify({ backend, deviceName, width }));
  });

async function probeCapacity(options: MineOptions, miner: MinerOptions): Promise<void> {
  const { minerCapacity } = await import('../mining/miner/capacity.ts');
  const found = refusingWith(ExitCode.noDevice, () => minerCapacity(miner));
  const { reads, cells } = found.grids[0]!;
  const rows = cells.map(({ precision, family, variables, couplers, bytesPerInstance, tier }) => [
    precision,
    family,
    ...[variables, couplers, bytesPerInstance].map(counted),
    tier,
  ]);
  report(options, found, () => [
    `The largest models for ${miner.algorithm} on ${found.device}, at ${counted(reads)} reads`,
    ...table([['precision', 'graph', 'variables', 'couplers', 'bytes/instance', 'tier'], ...rows]),
  ]);
}

/** The contract tests the address, the device, the token and the socket in that order. */
async function connect(options: MineOptions, miner: MinerOptions, token: string | undefined): Promise<void> {
  const { quipCoordinator: address, time } = options;
  if (!address) throw new MinerExit(ExitCode.usage, 'Give --quip-coordinator unix://PATH, or try --practice.');
  if (time !== undefined) throw new MinerExit(ExitCode.usage, 'Only --practice takes --time.');
  const { runMiner } = await import('../mining/miner/miner.ts');
  await withDriver(miner, (driver) => {
    if (!token) throw new MinerExit(ExitCode.token, `${TOKEN_VARIABLE} is not set; a coordinator sets it.`);
    return runMiner(driver, { address, token }, miner, interruption());
  });
}

async function run(options: MineOptions, token: string | undefined, log: Log): Promise<void> {
  const miner = minerOf(options, log);
  if (options.capabilities) console.log(JSON.stringify(capabilitiesJson(miner)));
  else if (options.solve) await solveStdin(miner);
  else if (options.check) await check(options, miner);
  else if (options.probeCapacity) await probeCapacity(options, miner);
  else if (options.practice) await practise(options, miner);
  else await connect(options, miner, token);
}

export async function mine(options: MineOptions): Promise<void> {
  const token = process.env[TOKEN_VARIABLE];
  const level = LOG_LEVELS.find((known) => known === options.logLevel.toLowerCase());
  const log = stderrLog(level ?? 'info', token);
  // A coordinator never restarts a miner that refuses its flags, and may know levels that we do not.
  if (!level) log('warn', `The log level ${options.logLevel} is unknown, so it is info.`);

  function fail(error: unknown): never {
    log('error', error instanceof MinerExit ? error.message : `The miner has failed: ${messageOf(error)}`);
    if (process.env.WARPSHEET_DEBUG && error instanceof Error) log('error', error.stack ?? '');
    process.exit(error instanceof MinerExit ? error.code : ExitCode.fault);
  }
  process.on('uncaughtException', fail);
  process.stdout.prependListener('error', (error: NodeJS.ErrnoException) =>
    error.code === 'EPIPE' ? process.exit(0) : fail(error),
  );
  await run(options, token, log).catch(fail);
  // Whatever the device has left running must not outlast a shutdown's grace.
  process.stdout.write('', () => process.exit(0));
}
