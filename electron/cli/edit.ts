import { isUtf8 } from 'node:buffer';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { basename } from 'node:path';
import { addAbortSignal } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Refusal } from '../api/refusal.ts';
import { warpsheetHome } from '../platform/paths.ts';
import { createDocument } from '../workbook/creation.ts';
import { formatOf } from '../workbook/files/transfer.ts';
import { WarpFile } from '../workbook/storage/warp-file.ts';
import { SharingRecords, readOnlyReason } from '../workbook/sync/records.ts';
import { Workbook } from '../workbook/workbook.ts';
import { assign } from './assignment.ts';
import type { OutputOptions } from './output.ts';

/** Far more than the longest assignment. */
const MAX_LINE_BYTES = 2 ** 20;
const LINE_FEED = 0x0a;

/** Only a line feed ends a line, whereas `readline` also takes Unicode's separators for one. */
async function* linesOf(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let rest = Buffer.alloc(0);
  for await (const chunk of input) {
    rest = Buffer.concat([rest, chunk]);
    for (let end; (end = rest.indexOf(LINE_FEED)) >= 0; rest = rest.subarray(end + 1)) yield rest.subarray(0, end);
    if (rest.length > MAX_LINE_BYTES) break;
  }
  if (rest.length > 0) yield rest;
}

function applyLine(workbook: Workbook, bytes: Buffer, place: string): void {
  if (bytes.length > MAX_LINE_BYTES) throw new Refusal(`${place}: it is too long.`);
  if (!isUtf8(bytes)) throw new Refusal(`${place}: it is not UTF-8 text.`);
  const line = bytes.toString().replace(/\r$/, '');
  if (line.includes('\r')) throw new Refusal(`${place}: lines must end in LF or CRLF, not in CR alone.`);
  if (line.trim() !== '') assign(workbook, line, place, { addsSheets: true });
}

/** Lets the file be closed into one piece before the process ends. */
function stopOnSignals(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => {
      process.exitCode = 128 + constants.signals[signal];
      stop.abort();
    });
  }
  return stop.signal;
}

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
  const stopped = stopOnSignals();
  using opened = new DisposableStack();
  const file = opened.use(WarpFile.open(path));
  // A closed stdout ends the process where it stands, and the file must be left in one piece then too.
  process.once('exit', () => opened.dispose());
  const record = new SharingRecords(warpsheetHome()).of({ id: file.document.id, file: file.identity, path });
  const reason = readOnlyReason(record);
  if (reason !== null) throw new Refusal(reason).within(`Cannot edit ${basename(path)}`);
  using workbook = new Workbook(file.document, {
    backend: 'cpu',
    device: 0,
    journal: (operation) => file.append(operation),
  });

  let lines = 0;
  try {
    for await (const line of linesOf(addAbortSignal(stopped, process.stdin))) {
      applyLine(workbook, line, `Cannot apply line ${++lines} to ${basename(path)}`);
      (json ? process.stderr : process.stdout).write(`ok ${lines}\n`);
      // Signals and a closed stdout are noticed only between turns of the event loop.
      await nextTurn(undefined, { signal: stopped });
    }
  } catch (error) {
    if (!stopped.aborted) throw error;
  }
  if (json) console.log(JSON.stringify({ lines }));
}
