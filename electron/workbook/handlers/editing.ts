import type { Command } from '../../api/workbook.ts';
import { ACTIVITIES, isPlanned, type Plan } from '../editing/plan.ts';
import { deliver, type Delivery } from '../late/delivery.ts';
import type { OpenWorkbook } from '../open-workbook.ts';
import type { Handlers } from './handlers.ts';

function planFor(book: OpenWorkbook, command: Command): Promise<Plan> | undefined {
  if (command.type === 'restore') return book.archive.planRestore(command.checkpoint);
  return isPlanned(command) ? book.pace(ACTIVITIES[command.type], book.editor.plan(command)) : undefined;
}

const carryOut = (book: OpenWorkbook, { command, lateness, save }: Delivery) =>
  book.edit(async (editor) => {
    const plan = await planFor(book, command);
    return { changed: save(() => editor.execute(command, plan, lateness)), replaced: plan?.replaced };
  });

export const editingHandlers = {
  async 'workbook.edit'({ command, view, ticket }, book) {
    const delivery = deliver(book.file, command, ticket, book.editor.replica);
    const outcome = delivery ? await carryOut(book, delivery) : { repeated: true as const };
    const state = book.state();
    const viewRemains = view && state.sheets.some(({ id }) => id === view.sheet);
    return { state, ...outcome, view: viewRemains ? book.view(view) : undefined };
  },
} satisfies Partial<Handlers>;
