/** The keys that type something: today's date, the time, or what the cell above holds. */
import { areaAt } from './selection.ts';
import type { SheetModel } from './sheet-model.svelte.ts';

const twoDigits = (number: number): string => String(number).padStart(2, '0');

function write({ editor }: SheetModel, text: string): void {
  if (!editor.entry) editor.type('');
  editor.insert(text);
}

export function typeNow(model: SheetModel, part: 'date' | 'time'): void {
  const now = new Date();
  const date = `${now.getFullYear()}-${twoDigits(now.getMonth() + 1)}-${twoDigits(now.getDate())}`;
  write(model, part === 'date' ? date : `${now.getHours()}:${twoDigits(now.getMinutes())}`);
}

/** A formula comes letter for letter, with no reference adjusted. */
export function typeFromAbove(model: SheetModel, part: 'input' | 'value'): void {
  const { cursor, queue, session } = model;
  queue.run(async () => {
    const { row, column } = cursor.selection.active;
    if (row === 0) return;
    const above = { sheet: cursor.sheet.id, row: row - 1, column };
    if (part === 'input') {
      write(model, (await session.request('sheet.cell', above)).input);
    } else {
      const [cell] = (await session.request('sheet.view', { sheet: above.sheet, area: areaAt(above) })).cells;
      write(model, String(cell?.number ?? cell?.text ?? ''));
    }
  });
}
