/** Puts a driver together. It takes nothing on the device until it has work. */
import { releaseGpu } from '../../devices/inventory.ts';
import { resourcesOf } from '../../ising/footprint.ts';
import { Annealer } from './annealer.ts';
import { Budget } from './budget.ts';
import { Dispatcher, type Plant } from './dispatcher.ts';
import type { Driver, DriverOptions } from './driver.ts';
import { LargeAnneal } from './large-anneal.ts';
import { Leases } from './leases.ts';
import { OpenLease } from './open-lease.ts';
import { RACKS_AT_ONCE, Rack } from './rack.ts';
import { Rescorer } from './rescorer.ts';

/** Refuses a back end that is not there. */
export function openDriver(options: DriverOptions): Driver {
  const { algorithm } = options;
  const resources = resourcesOf(options.compute);
  const { backend, device } = resources;
  const budget = new Budget();
  const plant: Plant = {
    lanes: RACKS_AT_ONCE[backend],
    openStation: ({ graph, kind }) =>
      kind ? new Rack(graph, kind, resources, budget) : new LargeAnneal(algorithm, resources, budget),
    release: () => backend === 'cpu' || releaseGpu(device),
    supply: () => leases.supply(),
    abandon: (error) => leases.failAll(error),
  };
  const dispatcher = new Dispatcher(plant, budget, options);
  const rescorer = new Rescorer(options.scoreThreads, budget);
  const annealer = new Annealer(algorithm, dispatcher, rescorer);
  const leases = new Leases({ algorithm, dispatcher, annealer, rescorer, budget });
  let open = 0;

  async function until<Result>(signal: AbortSignal, work: () => Promise<Result>, end?: () => void): Promise<Result> {
    signal.throwIfAborted();
    dispatcher.assertSound();
    const { promise: aborted, reject } = Promise.withResolvers<never>();
    const abort = (): void => {
      reject(signal.reason);
      end?.();
      dispatcher.withdraw();
    };
    signal.addEventListener('abort', abort);
    open++;
    try {
      return await Promise.race([aborted, work()]);
    } finally {
      open--;
      signal.removeEventListener('abort', abort);
    }
  }

  return {
    backend,
    deviceName: resources.name,
    width: plant.lanes * resources.instances,
    sample: (model, anneal, signal) =>
      until(signal, () => budget.charge('upload', () => annealer.solve(model, anneal, () => !signal.aborted))),
    mine(terms, listener, signal) {
      const lease = new OpenLease(terms, listener);
      return until(
        signal,
        () => leases.mine(lease),
        () => lease.fail(signal.reason),
      );
    },
    setTarget: (energy) => void (leases.target = energy),
    setScreen: (settings) => void (leases.screen = settings),
    hold: (hold) => dispatcher.hold(hold),
    counts: () => ({
      updates: dispatcher.updates,
      seconds: budget.seconds(),
      funnel: leases.counts(),
      deviceBytes: dispatcher.deviceBytes,
      open,
      restartedAt: dispatcher.restartedAt,
    }),
    [Symbol.asyncDispose]: () => dispatcher.stop(new Error('The driver is closed.')),
  };
}
