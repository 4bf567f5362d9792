/** The baseline for choosing assets: steepest descent by swaps from random starts, with its gains kept up to date. */
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Random } from '../../workbook/numeric/random.ts';

export interface SwapProblem {
  /** Row by row. The sum of it over all pairs of chosen assets is to be least. */
  readonly covariance: Float64Array;
  readonly assets: number;
  readonly chosen: number;
  readonly seconds: number;
}

export interface SwapResult {
  readonly objective: number;
  readonly chosen: number[];
  readonly descents: number;
  /** How many of those ended at the best. */
  readonly hits: number;
}

/** It uses nothing from outside itself, since its text is what the thread runs. */
export function swapSearch({ covariance, assets, chosen, seconds }: SwapProblem, random: Random): SwapResult {
  // The chosen assets come first. An asset's sum is twice its covariance with them all.
  const order = Int32Array.from({ length: assets }, (_, asset) => asset);
  const sums = new Float64Array(assets);
  const entryCosts = new Float64Array(assets);
  const exchange = (a: number, b: number): void => void ([order[a], order[b]] = [order[b]!, order[a]!]);
  const add = (asset: number, times: number): void => {
    for (let other = 0; other < assets; other++) sums[other]! += 2 * times * covariance[asset * assets + other]!;
  };

  /** Makes the best of all swaps, if that is a gain. */
  const improve = (): boolean => {
    for (let asset = 0; asset < assets; asset++) entryCosts[asset] = sums[asset]! + covariance[asset * (assets + 1)]!;
    for (let seat = 0; seat < chosen; seat++) entryCosts[order[seat]!] = Infinity;
    let lowest = -1e-12;
    let leaver = -1;
    let entrant = -1;
    for (let seat = 0; seat < chosen; seat++) {
      const row = order[seat]! * assets;
      const saving = sums[order[seat]!]! - covariance[row + order[seat]!]!;
      for (let asset = 0; asset < assets; asset++) {
        const change = entryCosts[asset]! - 2 * covariance[row + asset]! - saving;
        if (change >= lowest) continue;
        lowest = change;
        leaver = seat;
        entrant = asset;
      }
    }
    if (leaver < 0) return false;
    add(order[leaver]!, -1);
    add(entrant, 1);
    exchange(leaver, order.indexOf(entrant));
    return true;
  };

  const result = { objective: Infinity, chosen: [] as number[], descents: 0, hits: 0 };
  const end = performance.now() + 1000 * seconds;
  do {
    sums.fill(0);
    for (let seat = 0; seat < chosen; seat++) {
      exchange(seat, random.between(seat, assets - 1));
      add(order[seat]!, 1);
    }
    while (improve());
    const held = Array.from(order.subarray(0, chosen));
    const objective = held.reduce((total, asset) => total + sums[asset]! / 2, 0);
    if (objective < result.objective - 1e-9) Object.assign(result, { objective, chosen: held, hits: 0 });
    if (objective < result.objective + 1e-9) result.hits++;
    result.descents++;
  } while (performance.now() < end);
  return result;
}

/** Resolves once the thread is running, so that the caller may then block its own. */
export async function startSwapSearch(problem: SwapProblem): Promise<{ result: Promise<SwapResult> }> {
  const source = `const { parentPort, workerData } = require('node:worker_threads');
    parentPort.postMessage((${String(swapSearch)})(workerData, new (${String(Random)})(1)));`;
  const worker = new Worker(source, { eval: true, workerData: problem });
  await once(worker, 'online');
  return { result: once(worker, 'message').then(([result]) => result as SwapResult) };
}
