/** Covering searches as a kind of job. The reading is the cell, and the file, if there is one, is a code to start from. */
import { axesText, standingOf, titleOf } from '../api/covering-job.ts';
import { cell as cellType, coveringSettings, pointsOf, type Cell } from '../api/covering.ts';
import type { ComputeOptions } from '../api/devices.ts';
import type { ExportFormat, Facts, Inspection, Plan, Row } from '../api/jobs.ts';
import { finish } from '../platform/work.ts';
import type { JobKind, Problem, Search, Settings, Start } from '../jobs/kind.ts';
import { checked, settled } from '../jobs/options.ts';
import { counted } from '../platform/file-faults.ts';
import { batches } from '../workbook/files/batches.ts';
import { boundFacts, knownBounds, type Bounds } from './bounds/bounds.ts';
import { loadCodeBytes, readCode, wordText, type Code } from './code-file.ts';
import { GatedSearch, planOf, wordsIn } from './job-search.ts';
import { resultRows, resultText } from './results.ts';
import { CoveringSolver, planSearch } from './solver.ts';
import { distanceOf } from './verifier/distances.ts';
import { digitsOf } from './verifier/points.ts';
import { isValid, verify } from './verifier/verify.ts';

const SHORTEST_SECONDS = 0.001;
/** Past this, an inspection does not wait for the count at every point. */
const MAX_COUNTED_POINTS = 2 ** 28;
const MAX_DRAWN_WORDS = 50_000;

export const COVERING_JOBS: JobKind = {
  writesText: true,
  titleOf: (reading) => titleOf(checked(cellType, reading)),
  fetch: loadCodeBytes,
  parse(input, name, reading) {
    const cell = checked(cellType, reading);
    return new CoveringProblem(cell, readCode(input, name, cell));
  },
  appraise(objective, facts) {
    const standing = standingOf(objective, facts);
    return { words: objective, ...(standing !== undefined && { standing }) };
  },
};

class CoveringProblem implements Problem {
  readonly facts: Facts;
  readonly notes: readonly string[];
  readonly #cell: Cell;
  readonly #bounds: Bounds | undefined;
  readonly #firstWords: Float64Array | undefined;

  constructor(cell: Cell, { words, notes }: Code) {
    // A metric whose codes could not be checked is not searched.
    distanceOf(cell.metric);
    const bounds = knownBounds(cell);
    this.facts = {
      ...cell,
      axes: axesText(cell.axes),
      points: pointsOf(cell.axes),
      ...boundFacts(bounds),
    };
    const start = `The search starts from ${counted(words.length)} ${words.length === 1 ? 'word' : 'words'}.`;
    this.notes = words.length > 0 ? [start, ...notes] : [];
    this.#cell = cell;
    this.#bounds = bounds;
    this.#firstWords = words.length > 0 ? words : undefined;
  }

  settle(settings: Settings, inherited?: Settings): Settings {
    return settled(coveringSettings, settings, inherited);
  }

  plan(settings: Settings, compute: ComputeOptions): Plan {
    return planOf(this.#cell, planSearch(this.#cell, checked(coveringSettings, settings), compute));
  }

  start(stored: Settings, compute: ComputeOptions, { seconds, extended, best, state }: Start): Search {
    const settings = checked(coveringSettings, stored);
    const lower = this.#bounds?.lower;
    if (seconds !== null) settings.timeLimit = Math.max(seconds, SHORTEST_SECONDS);
    if (extended && best && this.#meets(best.objective!, settings.target)) settings.target = undefined;
    if (lower !== undefined) settings.target = Math.max(lower, settings.target ?? lower);
    const words = best ? wordsIn(best.solution) : this.#firstWords;
    return new GatedSearch(this.#cell, new CoveringSolver(this.#cell, settings, compute, { state, words }), lower);
  }

  inspect(solution: Uint8Array, maxRows: number): Inspection {
    const { axes } = this.#cell;
    const words = wordsIn(solution);
    const isDrawn = axes.length === 2 && words.length <= MAX_DRAWN_WORDS;
    return {
      objective: words.length,
      heading: ['word'],
      rows: Array.from(words.subarray(0, maxRows), (word) => [wordText(digitsOf(word, axes), axes)]),
      count: words.length,
      verdict: this.#verdictOn(words),
      ...(isDrawn && { drawing: { cell: this.#cell, words: [...words] } }),
    };
  }

  compare(first: Uint8Array, second: Uint8Array): string {
    const [left, right] = [new Set(wordsIn(first)), wordsIn(second)];
    const shared = right.filter((word) => left.has(word)).length;
    if (shared === left.size && shared === right.length) return 'They are the same code.';
    return `Of their ${counted(left.size)} and ${counted(right.length)} words, they share ${counted(shared)}.`;
  }

  write(format: ExportFormat, solution: Uint8Array, summary: Facts): Iterable<string> {
    return batches(resultText(format, { cell: this.#cell, words: wordsIn(solution), summary }));
  }

  rows(solution: Uint8Array, summary: Facts): Row[] {
    return resultRows({ cell: this.#cell, words: wordsIn(solution), summary });
  }

  #meets(words: number, target: number | undefined): boolean {
    return target !== undefined && (this.#cell.goal === 'covering' ? words <= target : words >= target);
  }

  #verdictOn(words: Float64Array): string {
    const cell = this.#cell;
    const counts = pointsOf(cell.axes) <= MAX_COUNTED_POINTS ? finish(verify(cell, words)) : undefined;
    const sentence = `Verified again, it is ${(counts?.valid ?? finish(isValid(cell, words))) ? 'a' : 'no'} ${cell.goal}.`;
    if (!counts) return sentence;
    return `${sentence} Points covered once: ${counted(counts.coveredOnce)}. Largest multiplicity: ${counted(counts.maxMultiplicity)}.`;
  }
}
