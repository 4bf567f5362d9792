/** What the engine and its thread share. Neither turns its event loop, so they speak through memory and a port that is polled. */
import type { MessagePort } from 'node:worker_threads';
import type { Ending } from '../engine.ts';
import type { Point } from '../task.ts';
import type { Arrays } from './arrays.ts';

/** The places in `signals`: how many reports were sent, how many steps were taken, and whether to stop. */
export const Signal = { reports: 0, steps: 1, stop: 2 } as const;
/** The places in `figures`. */
export const Figure = { bound: 0, nodes: 1, iterations: 2 } as const;

export interface Order {
  readonly arrays: Arrays;
  readonly start: Point | undefined;
  readonly port: MessagePort;
  readonly signals: Int32Array;
  readonly figures: Float64Array;
}

/** A `fault` ends one run, as when its memory runs out. A `failure` means that HiGHS could not be started. */
export type Report =
  { readonly point: Point } | { readonly ending: Ending; readonly fault?: string } | { readonly failure: string };
