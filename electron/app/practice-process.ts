/** The entry of the process in which the app mines for practice. */
import { replyTo } from '../api/calls.ts';
import type { PracticeRequest } from '../api/mining-desk.ts';
import { minePractice } from '../mining/practice.ts';
import { warpsheetHome } from '../platform/paths.ts';
import { attendParent } from '../platform/processes.ts';
import type { PracticeMessage } from './practice.ts';

const stopping = new AbortController();
let mining: Promise<unknown> = Promise.resolve();

function practise(request: PracticeRequest): Promise<unknown> {
  post({ pid: process.pid });
  return minePractice({ ...request, home: warpsheetHome() }, stopping.signal);
}

const post: (message: PracticeMessage) => void = attendParent(
  ({ id, method, params }) => {
    if (method === 'stop') stopping.abort();
    else mining = replyTo(id, () => practise(params as PracticeRequest)).then(post);
  },
  () => {
    stopping.abort();
    void mining.then(() => process.exit());
  },
);
process.on('SIGTERM', () => stopping.abort());
