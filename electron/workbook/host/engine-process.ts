/** The entry of the engine process. It holds one workbook and answers its parent. */
import { log, startLog } from '../../platform/log.ts';
import { warpsheetHome } from '../../platform/paths.ts';
import { attendParent } from '../../platform/processes.ts';
import { answerCalls } from './answering.ts';

startLog(warpsheetHome(), 'engine');
log('info', 'An engine has started.');

// An orphan would keep the file locked.
const post = attendParent(
  (call) => void answer(call),
  () => process.exit(),
);
const answer = answerCalls(post);
