/** Sorting a large CSV file that has been given a column of formulas, as a user would. */
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from '../../api/workbook.ts';
import { importFile } from '../files/transfer.ts';
import { WorkbookService } from '../service.ts';
import { WarpFile } from '../storage/warp-file.ts';
import type { Benchmark } from './bench-sheet.ts';

const CUSTOMERS = 1000;
const ROWS_A_WRITE = 50_000;
const CHECKED_ROWS = 1000;

/** Padded, so that dictionary order is that of the numbers. */
const customerName = (customer: number): string => `Customer ${String(customer).padStart(3, '0')}`;
const customerOf = (id: number): number => (Math.imul(id, 0x9e3779b1) >>> 8) % CUSTOMERS;
const amountOf = (id: number): number => (Math.imul(id, 0x85ebca6b) >>> 8) / 100;

async function saveOrders(folder: string, rows: number): Promise<string> {
  const [csv, warp] = [join(folder, 'orders.csv'), join(folder, 'orders.warp')];
  appendFileSync(csv, 'Id,Customer,Amount\n');
  for (let first = 0; first < rows; first += ROWS_A_WRITE) {
    const ids = Array.from({ length: Math.min(ROWS_A_WRITE, rows - first) }, (_, i) => first + i);
    appendFileSync(csv, ids.map((id) => `${id},${customerName(customerOf(id))},${amountOf(id)}\n`).join(''));
  }
  const { document, operation } = await importFile(csv);
  WarpFile.write(warp, document, [operation]);
  return warp;
}

/** The ids of one customer's orders, the largest first. */
function ordersOf(customer: number, rows: number): number[] {
  const ids: number[] = [];
  for (let id = 0; id < rows; id++) if (customerOf(id) === customer) ids.push(id);
  return ids.sort((a, b) => amountOf(b) - amountOf(a));
}

/** From the command until the sorted rows are on disk and their formulas recalculated. */
export const sortBenchmark =
  (rows: number): Benchmark =>
  async (compute) => {
    await using cleanup = new AsyncDisposableStack();
    const folder = mkdtempSync(join(tmpdir(), 'warpsheet-bench-'));
    cleanup.defer(() => rmSync(folder, { recursive: true, force: true }));
    const service = await WorkbookService.open({ kind: 'file', path: await saveOrders(folder, rows) }, compute);
    cleanup.defer(() => service.close());
    const sheet = (await service.request('workbook.state', {})).sheets[0]!.id;
    const edit = (command: Command) => service.request('workbook.edit', { command });
    const area = { top: 1, left: 0, bottom: rows, right: 3 };
    await edit({ type: 'enter', sheet, area: { ...area, left: 3 }, text: '=A2*2+1' });

    const keys = [
      { column: 1, descending: false },
      { column: 2, descending: true },
    ];
    const started = performance.now();
    const { state } = await edit({ type: 'sort', sheet, area, hasHeader: false, keys });
    const value = performance.now() - started;

    const expected = ordersOf(CUSTOMERS - 1, rows).slice(-CHECKED_ROWS);
    const last = { top: rows + 1 - expected.length, left: 3, bottom: rows, right: 3 };
    const { cells } = await service.request('sheet.view', { sheet, area: last });
    if (expected.length === 0 || expected.some((id, i) => cells[i]?.number !== 2 * id + 1))
      throw new Error('The sorted rows are not in order');
    return { value, backend: state.recalculation.backend };
  };
