/** Works on a .warp without pause until it is killed, and prints each thing that it has made durable. */
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { finish } from '../../electron/platform/work.ts';
import { WarpFile } from '../../electron/workbook/storage/warp-file.ts';
import { Column, exchange, write } from './victim-support.ts';

const [path, activity, first, address] = process.argv.slice(2) as [string, string, string, string];
const say = (line: string) => writeSync(1, `${line}\n`);

say('opening');
const file = WarpFile.open(path);
const socket = activity === 'syncing' ? new WebSocket(address) : undefined;
if (socket) await once(socket, 'open');
const session = socket && exchange(socket, file.document, (parts) => file.appendBatch(parts));
session?.greet();

for (let edit = Number(first); ; edit++) {
  file.append(write(file.document, Column.Own, edit));
  say(`edited ${edit}`);
  if (activity === 'saving') {
    file.copyTo(`${path}.copy`);
    say(`saved ${edit}`);
  } else if (activity === 'compacting') {
    if (edit % 16 === 0) say(`named ${file.checkpoints.take('request', `${edit}`).name}`);
    finish(file.compact());
    say(`compacted ${edit}`);
  } else if (session) {
    session.offer();
    await nextTurn();
  }
}
