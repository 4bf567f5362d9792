/** The thread in which HiGHS runs. A run cannot be taken a step at a time, but a thread can be held or ended. */
import { workerData } from 'node:worker_threads';

import type { Highs } from 'highs';
import { solveLinear } from './linear.ts';
import { Figure, Signal, type Order, type Report } from './link.ts';
import { loadHighs } from './load.ts';
import { solveQuadratic } from './quadratic.ts';
import { runner, type Listener } from './run.ts';

/** An engine that has not been stepped for this long is paused. */
const PATIENCE_MS = 500;

const { arrays, start, port, signals, figures } = workerData as Order;
let latest = { steps: -1, at: 0 };

function report(message: Report): void {
  port.postMessage(message);
  Atomics.add(signals, Signal.reports, 1);
  Atomics.notify(signals, Signal.reports);
}

const listener: Listener = {
  improved: (point) => report({ point }),
  bounded(bound) {
    if (bound > figures[Figure.bound]!) figures[Figure.bound] = bound;
  },
  counted(what, count) {
    figures[Figure[what]] = count;
  },
  shouldStop() {
    const steps = Atomics.load(signals, Signal.steps);
    if (steps !== latest.steps) latest = { steps, at: performance.now() };
    else if (performance.now() - latest.at > PATIENCE_MS) Atomics.wait(signals, Signal.steps, steps);
    return Atomics.load(signals, Signal.stop) !== 0;
  },
};

function solve(highs: Highs): Report {
  try {
    const [run, { hessian }] = [runner(highs, arrays, listener, start), arrays];
    return { ending: hessian ? solveQuadratic(run, arrays, hessian, listener) : solveLinear(run, arrays, listener) };
  } catch (error) {
    return { ending: 'converged', fault: String(error) };
  }
}

report(await loadHighs().then(solve, (error: unknown) => ({ failure: String(error) })));
