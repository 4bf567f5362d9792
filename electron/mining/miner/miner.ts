/** A miner at work: its session, its seat among the users of the device, and its accounts. */
import { minerStatus, type MinerStatus } from '../../api/mining.ts';
import { MinerSeat } from '../../jobs/miner-seat.ts';
import type { Driver } from '../driver/driver.ts';
import { reportBudget } from './budget.ts';
import type { DeviceOptions } from './device.ts';
import { Session } from './session.ts';
import type { Settings } from './settings.ts';

export interface MinerOptions extends DeviceOptions {
  readonly home: string;
  readonly label: string;
  readonly sweepsPerBeta?: number | undefined;
  readonly yielding?: boolean | undefined;
  readonly utilization?: number | undefined;
}

export interface Connection {
  readonly address: string;
  readonly token: string;
  readonly isPractice?: boolean;
}

/** Ends as `Session.run` does, with the miner's last status. */
export async function runMiner(
  driver: Driver,
  { address, token, isPractice = false }: Connection,
  options: MinerOptions,
  signal: AbortSignal,
): Promise<MinerStatus> {
  const { home, label, algorithm, backend, device, log } = options;
  const { sweepsPerBeta = 1, yielding = false, utilization = 100 } = options;
  const started = performance.now();
  const status = (): MinerStatus => ({
    label,
    algorithm,
    backend,
    device,
    deviceName: driver.deviceName,
    coordinator: isPractice ? null : address,
    uptimeSeconds: (performance.now() - started) / 1000,
    ...session.tally.counts(),
    // This drops the counts that the app has no use for, and JSON no form for.
    driver: minerStatus.shape.driver.parse(driver.counts()),
  });
  const govern = (settings: Settings): void => seat.govern(settings.yielding ? settings.utilization : null);

  const settings = { yielding, utilization, screen: {} };
  using session = new Session(driver, { label, identity: options, sweepsPerBeta, settings, onSettings: govern, log });
  await using seat = await MinerSeat.take({
    home,
    label,
    temporary: isPractice,
    compute: { backend, device },
    status,
    onHold: (hold, reason) => session.hold(hold, reason),
    log,
  });
  govern(settings);
  using _budget = reportBudget(() => {
    const { uptimeSeconds, driver: counts } = status();
    return { uptimeSeconds, attempts: session.tally.attempts, seconds: counts.seconds };
  }, log);

  log('info', `${label} runs ${algorithm} on ${driver.deviceName}, ${driver.width} problems at once.`);
  await session.run(address, token, signal);
  return status();
}
