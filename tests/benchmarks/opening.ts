/**
 * Times the opening of files, and takes the peak of resident memory. Ours is the engine of `serve`, from the start of its
 * process until the workbook is recalculated and its draft is on disk. exceljs only reads, in a process of its own.
 * The last row is checked each time. The files are made once and kept in out/benchmarks.
 *
 * Usage: npm run bench:files [-- exceljs | growth]
 */
import { deepStrictEqual } from 'node:assert';
import { fork, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempDisposableSync, readFileSync, renameSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { DIST, OUT, ROOT } from '../../build/layout.ts';
import { Caller } from '../../electron/api/calls.ts';
import type { View } from '../../electron/api/workbook.ts';
import { NODE_FLAGS } from '../../electron/platform/processes.ts';
import type { EngineMessage, EngineProtocol } from '../../electron/workbook/host/protocol.ts';
import { HEADINGS, orderAt, writeOrdersCsv, writeOrdersXlsx } from './order-book.ts';

const MILLION_CELLS = 1e6 / HEADINGS.length;
const RUNS = 3;
const WRITERS = { xlsx: writeOrdersXlsx, csv: writeOrdersCsv };

interface Cost {
  readonly seconds: number;
  readonly megabytes: number;
}

/** Gives the code and the total of the last row. It calls `opened` as soon as it could tell them. */
type Opener = (path: string, rows: number, opened: (child: ChildProcess) => void) => Promise<unknown>;

const warpsheet: Opener = async (path, rows, opened) => {
  using home = mkdtempDisposableSync(join(tmpdir(), 'warpsheet-opening-'));
  const env = { ...process.env, WARPSHEET_HOME: home.path };
  using child = fork(join(DIST, 'engine.js'), { env, execArgv: NODE_FLAGS, serialization: 'advanced' });
  const engine = new Caller<EngineProtocol>((call) => child.send(call));
  child.on('message', (message: EngineMessage) => 'id' in message && engine.settle(message));
  child.on('exit', () => engine.abandon(new Error('the engine has ended')));

  const origin = { kind: 'file', path } as const;
  const { sheets } = await engine.request('open', { origin, options: { backend: 'cpu', device: 0 } });
  opened(child);
  const area = { top: rows - 1, left: 0, bottom: rows - 1, right: HEADINGS.length - 1 };
  const { cells } = JSON.parse((await engine.request('sheet.view', { sheet: sheets[0]!.id, area })).json) as View;
  await engine.request('close', null);
  child.disconnect();
  return [cells[1]?.text, Number(cells.at(-1)?.text.replaceAll(',', ''))];
};

/** In plain JavaScript, since stripping types would add to its time and memory. */
const EXCELJS_SCRIPT = `
  new (require('exceljs').Workbook)().xlsx.readFile(process.argv[1]).then(({ worksheets: [{ lastRow }] }) => {
    process.send([lastRow.getCell(2).value, lastRow.getCell(${HEADINGS.length}).result]);
    process.channel.ref();
  });`;

const exceljs: Opener = async (path, _, opened) => {
  using child = spawn(process.execPath, ['-e', EXCELJS_SCRIPT, path], { cwd: ROOT, stdio: [0, 1, 2, 'ipc'] });
  const [answer] = (await once(child, 'message')) as unknown[];
  opened(child);
  return answer;
};

async function ordersFile(format: keyof typeof WRITERS, rows: number): Promise<string> {
  const folder = join(OUT, 'benchmarks');
  const path = join(folder, `orders-${rows}.${format}`);
  if (existsSync(path)) return path;
  mkdirSync(folder, { recursive: true });
  await WRITERS[format](`${path}.part`, rows);
  renameSync(`${path}.part`, path);
  return path;
}

/** Medians. */
async function measure(open: Opener, format: keyof typeof WRITERS, rows: number): Promise<Cost> {
  const path = await ordersFile(format, rows);
  const costs: Cost[] = [];
  while (costs.length < RUNS) {
    const started = performance.now();
    const answer = await open(path, rows, ({ pid }) => {
      const peak = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid!}/status`, 'latin1'))![1];
      costs.push({ seconds: (performance.now() - started) / 1000, megabytes: Number(peak) / 1024 });
    });
    const { code, total } = orderAt(rows - 1);
    deepStrictEqual(answer, [code, total]);
  }
  const median = (key: keyof Cost): number => costs.map((cost) => cost[key]).sort((a, b) => a - b)[RUNS >> 1]!;
  return { seconds: median('seconds'), megabytes: median('megabytes') };
}

const show = ({ seconds, megabytes }: Cost): string => `${seconds.toFixed(2)} s and ${megabytes.toFixed(0)} MB`;
const ratios = (more: Cost, less: Cost): string =>
  `${(more.seconds / less.seconds).toFixed(1)}x the time and ${(more.megabytes / less.megabytes).toFixed(1)}x the memory`;

const COMPARISONS = {
  async exceljs() {
    const [ours, theirs] = [
      await measure(warpsheet, 'xlsx', MILLION_CELLS),
      await measure(exceljs, 'xlsx', MILLION_CELLS),
    ];
    console.log(`.xlsx of 1M cells: Warpsheet ${show(ours)}, exceljs ${show(theirs)}`);
    console.log(`  exceljs takes ${ratios(theirs, ours)} (targets: at least 2x and 3x)`);
  },
  async growth() {
    for (const format of ['xlsx', 'csv'] as const) {
      const [small, large] = [
        await measure(warpsheet, format, MILLION_CELLS),
        await measure(warpsheet, format, 10 * MILLION_CELLS),
      ];
      console.log(`.${format}: 1M cells ${show(small)}, 10M cells ${show(large)}`);
      console.log(`  ten times the cells take ${ratios(large, small)} (targets: at most 12x)`);
    }
  },
};

const [wanted] = process.argv.slice(2);
console.log(`${cpus()[0]?.model}, ${cpus().length} threads. Medians of ${RUNS} runs.`);
for (const [name, compare] of Object.entries(COMPARISONS)) if ((wanted ?? name) === name) await compare();
