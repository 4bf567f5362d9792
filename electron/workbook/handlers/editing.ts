import type { Handlers } from './handlers.ts';

export const editingHandlers = {
  async 'workbook.edit'({ command, view }, book) {
    const outcome = await book.edit(async (editor) => {
      const planning = editor.plan(command);
      const plan = planning && (await book.pace(command.type === 'replace' ? 'Replacing' : 'Filling', planning));
      return { changed: editor.execute(command, plan), replaced: plan?.replaced };
    });
    const state = book.state();
    const viewRemains = view && state.sheets.some(({ id }) => id === view.sheet);
    return { state, ...outcome, view: viewRemains ? book.view(view) : undefined };
  },
} satisfies Partial<Handlers>;
