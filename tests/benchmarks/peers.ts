/**
 * Times the four workloads and a real model on the CPU in Warpsheet, HyperFormula and IronCalc, in one run. Each engine gets a process
 * of its own, one after another, and its answers are checked after every edit.
 *
 * Usage: npm run bench:peers [-- WORKLOAD...]
 */
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { cpus } from 'node:os';
import { columnIndex, parseCellName } from '../../electron/api/grid.ts';
import { BenchSheet, SCREEN, medianOf } from '../../electron/workbook/benchmarks/bench-sheet.ts';
import {
  chainWorkload,
  checkAnswers,
  fillWorkload,
  lookupWorkload,
  sumifsWorkload,
  type Workload,
} from '../../electron/workbook/benchmarks/workloads.ts';
import { REAL_MODEL, REAL_MODEL_ENGINES } from './real-model.ts';

const WORKLOADS = {
  fill: { describe: () => fillWorkload(100_000), target: 200 },
  chain: { describe: () => chainWorkload(100_000), target: 20 },
  lookup: { describe: () => lookupWorkload(5000), target: 20 },
  sumifs: { describe: () => sumifsWorkload(50_000, 200), target: 200 },
};

/** Every cell as a row, a column and what to type. */
function* cellsOf(workload: Workload): Generator<[number, number, number | string]> {
  yield [0, 0, workload.input(0)];
  for (const { column, rows, value } of workload.data) {
    for (let row = 1; row <= rows; row++) yield [row - 1, columnIndex(column), value(row)];
  }
  for (const { column, first, last, text } of workload.formulas) {
    for (let row = first; row <= last; row++) {
      const filled = text.replace(
        /(?<![$A-Z])([A-Z])(\d+)/g,
        (_, letter, digits) => letter + (Number(digits) + row - first),
      );
      yield [row - 1, columnIndex(column), filled];
    }
  }
}

interface Peer {
  setInput(value: number): void;
  get(row: number, column: number): unknown;
}

function timePeer(workload: Workload, peer: Peer): number {
  return medianOf((n) => {
    const started = performance.now();
    peer.setInput(workload.input(n));
    for (let row = SCREEN.top; row <= SCREEN.bottom; row++) {
      for (let column = SCREEN.left; column <= SCREEN.right; column++) peer.get(row, column);
    }
    const elapsed = performance.now() - started;
    checkAnswers(workload.expected(workload.input(n)), (cell) => {
      const { row, column } = parseCellName(cell)!;
      return Number(peer.get(row, column));
    });
    return elapsed;
  });
}

const ENGINES = {
  Warpsheet(workload: Workload) {
    using sheet = new BenchSheet(workload, { backend: 'cpu', device: 0 });
    return medianOf((n) => sheet.timeInput(n));
  },

  async HyperFormula(workload: Workload) {
    const { HyperFormula } = await import('hyperformula');
    const rows: (number | string)[][] = [];
    for (const [row, column, input] of cellsOf(workload)) (rows[row] ??= [])[column] = input;
    const engine = HyperFormula.buildFromArray(
      rows.map((cells) => Array.from(cells, (cell) => cell ?? null)),
      {
        licenseKey: 'gpl-v3',
        useColumnIndex: true,
        maxRows: 1_048_576,
      },
    );
    return timePeer(workload, {
      setInput: (value) => engine.setCellContents({ sheet: 0, row: 0, col: 0 }, value),
      get: (row, col) => engine.getCellValue({ sheet: 0, row, col }),
    });
  },

  async IronCalc(workload: Workload) {
    const { Model, initSync } = await import('@ironcalc/wasm');
    initSync({ module: readFileSync(createRequire(import.meta.url).resolve('@ironcalc/wasm/wasm_bg.wasm')) });
    const model = new Model('Book', 'en', 'UTC', 'en');
    model.pauseEvaluation();
    for (const [row, column, input] of cellsOf(workload)) model.setUserInput(0, row + 1, column + 1, String(input));
    // It gives only formatted values, so the cells to check must show all their digits.
    for (const cell of Object.keys(workload.expected(workload.input(0)))) {
      const { row, column } = parseCellName(cell)!;
      model.updateRangeStyle(
        { sheet: 0, row: row + 1, column: column + 1, width: 1, height: 1 },
        'num_fmt',
        '0.000000000000',
      );
    }
    model.resumeEvaluation();
    return timePeer(workload, {
      setInput: (value) => model.setUserInput(0, 1, 1, String(value)),
      get: (row, column) => model.getFormattedCellValue(0, row + 1, column + 1),
    });
  },
};

function timeInChild(engine: string, workload: string): number {
  const flags = [...process.execArgv, '--max-old-space-size=8192', import.meta.filename, '--child', engine, workload];
  return Number(execFileSync(process.execPath, flags, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }));
}

const [first, ...rest] = process.argv.slice(2);
if (first === '--child') {
  const [engine, workload] = rest as [keyof typeof ENGINES, keyof typeof WORKLOADS | 'lifelib'];
  const time = workload === 'lifelib' ? REAL_MODEL_ENGINES[engine]() : ENGINES[engine](WORKLOADS[workload].describe());
  console.log(String(await time));
} else {
  console.log(`${cpus()[0]?.model}, ${cpus().length} threads. Medians of 20 recalculations, in milliseconds.`);
  for (const [name, { target }] of Object.entries({ ...WORKLOADS, lifelib: { target: 10 } })) {
    if (first !== undefined && ![first, ...rest].includes(name)) continue;
    if (name === 'lifelib' && !existsSync(REAL_MODEL)) {
      console.log(`${name} is skipped: ${REAL_MODEL} is absent`);
      continue;
    }
    const times = Object.keys(ENGINES).map((engine) => [engine, timeInChild(engine, name)] as const);
    const [ours, ...peers] = times.map(([, time]) => time);
    const ratio = Math.min(...peers) / ours!;
    const figures = times.map(([engine, time]) => `${engine} ${Number(time.toPrecision(3))}`).join(', ');
    console.log(`${name.padEnd(8)}${figures}: ${ratio.toFixed(0)}x the better peer (target ${target}x)`);
  }
}
