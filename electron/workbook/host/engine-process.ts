/** The entry of the engine process. It holds one workbook and answers its parent. */
import { attendParent } from '../../platform/processes.ts';
import { answerCalls } from './answering.ts';

// An orphan would keep the file locked.
const post = attendParent(
  (call) => void answer(call),
  () => process.exit(),
);
const answer = answerCalls(post);
