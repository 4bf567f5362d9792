/** Choosing the least risky 50 of 1,000 assets, from a sheet. docs/optimising.md says what each measures. */
import type { ComputeOptions } from '../../api/devices.ts';
import type { OptimizationModel } from '../../api/optimize.ts';
import type { Outcome } from '../../ising/benchmarks/benchmarks.ts';
import { counted } from '../../platform/file-faults.ts';
import type { Workbook } from '../../workbook/workbook.ts';
import { derive } from '../derive/derive.ts';
import { isObstacle, valueAt } from '../programme.ts';
import { resolve } from '../resolve.ts';
import { solveNow } from '../solve.ts';
import { covarianceOf, matrixWorkbook } from './market.ts';
import { startSwapSearch } from './swap-search.ts';

const [ASSETS, CHOSEN] = [1000, 50];
const SECONDS = { ours: 10, baseline: 60 };

const MODEL: OptimizationModel = {
  objective: { goal: 'min', cell: 'B1' },
  decisions: [{ cells: `A1:A${ASSETS}`, kind: 'binary' }],
  constraints: [{ left: 'B2', relation: '=', right: String(CHOSEN) }],
  nonNegative: true,
};

/** The risk of a choice by a plain sum, which must be what was claimed for it. */
function checkedRisk(covariance: Float64Array, chosen: readonly number[], claimed: number | null): number {
  if (new Set(chosen).size !== CHOSEN) throw new Error(`${chosen.length} assets were chosen`);
  const sorted = chosen.toSorted((a, b) => a - b);
  const risk = sorted.flatMap((a) => sorted.map((b) => covariance[a * ASSETS + b]!)).reduce((sum, term) => sum + term);
  if (!(Math.abs(risk - (claimed ?? NaN)) < 1e-9)) throw new Error(`a risk of ${risk} was given as ${String(claimed)}`);
  return risk;
}

/** From the model's text to its polynomials, the first time, as a user waits for it. */
function secondsToDerive(workbook: Workbook, covariance: Float64Array): number {
  const start = performance.now();
  const { objective } = derive(workbook, resolve(workbook, MODEL).task);
  const seconds = (performance.now() - start) / 1000;
  const chosen = Array.from({ length: CHOSEN }, (_, k) => 19 * k);
  const point = Float64Array.from({ length: ASSETS }, (_, asset) => Number(chosen.includes(asset)));
  checkedRisk(covariance, chosen, isObstacle(objective) ? null : valueAt(objective, point));
  return seconds;
}

function deriving(): Outcome {
  const covariance = covarianceOf(ASSETS);
  using workbook = matrixWorkbook(ASSETS, covariance);
  return { value: secondsToDerive(workbook, covariance), backend: 'cpu' };
}

/** Our risk over the baseline's. */
async function againstSwaps(compute: ComputeOptions): Promise<Outcome> {
  const covariance = covarianceOf(ASSETS);
  using workbook = matrixWorkbook(ASSETS, covariance);
  const deriveSeconds = secondsToDerive(workbook, covariance);
  const running = await startSwapSearch({ covariance, assets: ASSETS, chosen: CHOSEN, seconds: SECONDS.baseline });
  const { cells, objective, backend, seconds } = solveNow(workbook, MODEL, { compute, seconds: SECONDS.ours });
  const chosen = Object.values(cells).flatMap((value, asset) => (value === 1 ? [asset] : []));
  const ours = checkedRisk(covariance, chosen, objective);
  const baseline = await running.result;
  const theirs = checkedRisk(covariance, baseline.chosen, baseline.objective);
  const note = [
    `derived in ${deriveSeconds.toFixed(2)} s`,
    `risk ${ours.toFixed(6)} after ${seconds.toFixed(1)} s`,
    `swap search ${theirs.toFixed(6)} after ${SECONDS.baseline} s, in ${baseline.hits} of ${counted(baseline.descents)} descents`,
  ];
  return { value: ours / theirs, backend, note: note.join('; ') };
}

export const PORTFOLIO_BENCHMARKS = { 'optimize.portfolio.derive_s': deriving, 'optimize.portfolio': againstSwaps };
