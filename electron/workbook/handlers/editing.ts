import { ACTIVITIES, isPlanned } from '../editing/plan.ts';
import type { Handlers } from './handlers.ts';

export const editingHandlers = {
  async 'workbook.edit'({ command, view }, book) {
    const outcome = await book.edit(async (editor) => {
      const plan = isPlanned(command) ? await book.pace(ACTIVITIES[command.type], editor.plan(command)) : undefined;
      return { changed: editor.execute(command, plan), replaced: plan?.replaced };
    });
    const state = book.state();
    const viewRemains = view && state.sheets.some(({ id }) => id === view.sheet);
    return { state, ...outcome, view: viewRemains ? book.view(view) : undefined };
  },
} satisfies Partial<Handlers>;
