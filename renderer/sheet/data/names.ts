/** Names in the name box. */
import { formatAddress, parseAddress } from '../model/references.ts';
import { selectArea } from '../model/selection.ts';
import type { SheetModel } from '../model/sheet-model.svelte.ts';

/** A formula for the selection, wherever it is used. */
export function referenceToSelection({ cursor }: SheetModel): string {
  const address = formatAddress({ sheetName: cursor.sheet.name, area: cursor.area });
  return `=${address.replace(/[^!]*$/, (range) => range.replace(/[A-Z]+|\d+/g, '$$$&'))}`;
}

/** Goes to an address or a name. As in Excel, a name that is new is given to the selection. */
export function goToOrDefine(model: SheetModel, typed: string): void {
  const { cells, cursor, navigation, queue, session } = model;
  const name = typed.trim();
  if (parseAddress(name) || !/^[\p{L}_\\][\p{L}\p{N}_.\\]*(?:\[.*\])?$/u.test(name)) {
    navigation.goToAddress(typed);
    return;
  }
  queue.run(async () => {
    const sheet = cursor.sheet.id;
    const found = await session.request('sheet.locate', { sheet, name });
    if (found) {
      cursor.showSheet(found.sheet);
      cursor.goTo(selectArea(found.area));
      return;
    }
    await cells.edit({ type: 'defineName', name, scope: null, sheet, formula: referenceToSelection(model) });
    session.notices.show({ text: `${formatAddress({ area: cursor.area })} is now named ${name}.`, tone: 'info' });
  });
}
