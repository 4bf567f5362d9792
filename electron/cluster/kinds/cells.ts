/**
 * A list of covering cells as one job, which is always a campaign with a task for each. Its objective is the sum of
 * their words. Until a cell has a code it counts as the trivial one: every point for a covering, and none for a packing.
 */
import { z } from 'zod';
import { MAX_TASKS } from '../../api/cluster.ts';
import { axesText, standingOf, titleOf } from '../../api/covering-job.ts';
import { cell as cellType, coveringSettings, pointsOf, type Cell } from '../../api/covering.ts';
import type { ComputeOptions } from '../../api/devices.ts';
import type { ExportFormat, Facts, Inspection, Plan, Row } from '../../api/jobs.ts';
import { Refusal } from '../../api/refusal.ts';
import { boundFacts, knownBounds } from '../../covering/bounds/bounds.ts';
import { wordText } from '../../covering/code-file.ts';
import { wordsIn } from '../../covering/job-search.ts';
import { COVERING_JOBS } from '../../covering/job.ts';
import { digitsOf } from '../../covering/verifier/points.ts';
import type { JobKind, Problem, Search, Settings, Start } from '../../jobs/kind.ts';
import { checked, settled } from '../../jobs/options.ts';
import { seedOf, type Division } from '../division.ts';
import { fromFrame, toFrame } from '../frames.ts';
import { MAX_NAME_LENGTH, type Scored } from '../protocol.ts';
import { COVERING_TALLIES, senseOnQueue, verifyCode } from './groups.ts';
import { planCampaign, startCampaign, type Divisible } from './spreading.ts';

const cellList = z.strictObject({
  cells: z
    .array(cellType)
    .min(1)
    .max(MAX_TASKS, `A campaign has at most ${MAX_TASKS} cells.`)
    .refine((cells) => cells.every(({ goal }) => goal === cells[0]!.goal), 'They must all have the same goal.'),
});

const HEADING = ['cell', 'axes', 'radius', 'words', 'lowerBound', 'upperBound', 'standing'] as const;
const NO_FILE = new Uint8Array();

/** A solution is a code for each cell, or null. */
const codesIn = (solution: Uint8Array) => fromFrame(solution) as (Uint8Array | null)[];

const csvField = (value: Row[number]): string =>
  typeof value === 'string' && value.includes(',') ? `"${value}"` : String(value ?? '');

export const CELL_LIST_JOBS: JobKind = {
  titleOf(reading) {
    const { cells } = checked(cellList, reading);
    return `${cells.length} cells, ${titleOf(cells[0]!)} to ${titleOf(cells.at(-1)!)}`;
  },
  fetch: () => Promise.reject(new Refusal('A search of several cells cannot start from a code.')),
  parse: (_, title, reading) => new CellList(title, checked(cellList, reading).cells),
  appraise: (objective) => ({ words: objective }),
};

class CellList implements Problem, Divisible {
  readonly facts: Facts;
  readonly notes = [];
  readonly title: string;
  readonly input = NO_FILE;
  readonly division: Division;
  readonly #cells: readonly Cell[];

  constructor(title: string, cells: readonly Cell[]) {
    this.title = title;
    this.#cells = cells;
    this.facts = { cellCount: cells.length, goal: cells[0]!.goal };
    this.division = {
      count: cells.length,
      tallies: COVERING_TALLIES,
      traits: [],
      task: (index, _, settings) => ({
        kind: 'covering',
        name: titleOf(cells[index]!).slice(0, MAX_NAME_LENGTH),
        reading: cells[index]!,
        settings: { ...settings, seed: seedOf(settings, index) },
      }),
      verify: (index, code) => verifyCode(cells[index]!, code),
      gather: (bests) => this.#gather(bests.map((best) => best?.solution ?? null)),
    };
  }

  settle(settings: Settings, inherited?: Settings): Settings {
    return settled(coveringSettings, settings, inherited);
  }

  senseOnQueue(): Plan['sense'] {
    return this.#cells.map(senseOnQueue)[0]!;
  }

  planHere(settings: Settings, compute: ComputeOptions): Plan {
    const plans = this.#cells.map((cell) => {
      try {
        return COVERING_JOBS.parse(NO_FILE, '', cell).plan(settings, compute);
      } catch (error) {
        throw error instanceof Refusal ? error.within(`At ${titleOf(cell)}`) : error;
      }
    });
    return { ...plans[0]!, facts: {} };
  }

  plan(settings: Settings, compute: ComputeOptions): Plan {
    return planCampaign(this, settings, compute);
  }

  start(settings: Settings, compute: ComputeOptions, start: Start): Search {
    return startCampaign(this, settings, compute, start);
  }

  inspect(solution: Uint8Array, maxRows: number): Inspection {
    const { objective } = this.#gather(codesIn(solution));
    return { objective, heading: HEADING, rows: this.#table(solution).slice(0, maxRows), count: this.#cells.length };
  }

  compare(first: Uint8Array, second: Uint8Array): string {
    const [left, right] = [codesIn(first), codesIn(second)];
    const unequal = left.filter((code, index) => code?.length !== right[index]?.length).length;
    return `Their codes differ in size in ${unequal} of ${left.length} cells.`;
  }

  *write(format: ExportFormat, solution: Uint8Array, summary: Facts): Iterable<string> {
    const results = this.#results(solution);
    if (format === 'csv') {
      yield `${HEADING.join(',')},code\r\n`;
      for (const [index, row] of this.#table(solution).entries()) {
        const { axes } = this.#cells[index]!;
        const code = results[index]!.code?.map((digits) => wordText(digits, axes)).join(';') ?? null;
        yield `${[...row, code].map(csvField).join(',')}\r\n`;
      }
      return;
    }
    yield JSON.stringify({ ...summary, cells: [] }, null, 2).replace(/\]\n\}$/, '');
    for (const [index, result] of results.entries()) yield `${index > 0 ? ',' : ''}\n    ${JSON.stringify(result)}`;
    yield '\n  ]\n}\n';
  }

  rows(solution: Uint8Array): Row[] {
    return [HEADING, ...this.#table(solution)];
  }

  /** The solution is put together only if it is asked for, which is when the sum has improved. */
  #gather(codes: readonly (Uint8Array | null)[]): Scored {
    const sizes = this.#cells.map(({ axes, goal }, index) => {
      const code = codes[index];
      return code ? code.length / Float64Array.BYTES_PER_ELEMENT : goal === 'covering' ? pointsOf(axes) : 0;
    });
    return {
      objective: sizes.reduce((sum, size) => sum + size),
      get solution() {
        return toFrame(codes);
      },
    };
  }

  #results(solution: Uint8Array) {
    return codesIn(solution).map((bytes, index) => {
      const cell = this.#cells[index]!;
      const code = bytes && Array.from(wordsIn(bytes), (word) => digitsOf(word, cell.axes));
      const bounds = boundFacts(knownBounds(cell));
      const standing = code ? standingOf(code.length, { ...bounds, goal: cell.goal }) : undefined;
      const name = { cell: titleOf(cell), ...cell, axes: axesText(cell.axes) };
      return { ...name, words: code?.length ?? null, ...bounds, standing, code };
    });
  }

  #table(solution: Uint8Array): Row[] {
    return this.#results(solution).map((result) => HEADING.map((name) => (result as unknown as Facts)[name] ?? null));
  }
}
