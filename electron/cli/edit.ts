import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { createInterface } from 'node:readline';
import { Refusal } from '../api/refusal.ts';
import { createDocument } from '../workbook/creation.ts';
import { formatOf } from '../workbook/files/transfer.ts';
import { WarpFile } from '../workbook/storage/warp-file.ts';
import { Workbook } from '../workbook/workbook.ts';
import { assign } from './assignment.ts';
import type { OutputOptions } from './output.ts';

/** Values are not stored, so nothing is recalculated. */
export async function edit(path: string, { json }: OutputOptions): Promise<void> {
  if (formatOf('open', path) !== 'warp') {
    throw new Refusal(
      `Cannot edit ${basename(path)}: only a .warp is edited in place; use recalc with --set and --out.`,
    );
  }
  if (!existsSync(path)) {
    const { document, operation } = createDocument();
    WarpFile.write(path, document, [operation], { replace: false });
  }
  using file = WarpFile.open(path);
  using workbook = new Workbook(file.document, {
    backend: 'cpu',
    device: 0,
    journal: (operation) => file.append(operation),
  });

  let number = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    number++;
    if (line.trim() !== '')
      assign(workbook, line, `Cannot apply line ${number} to ${basename(path)}`, { addsSheets: true });
    (json ? process.stderr : process.stdout).write(`ok ${number}\n`);
  }
  if (json) console.log(JSON.stringify({ lines: number }));
}
