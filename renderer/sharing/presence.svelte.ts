/** Tells the others where this user is, and keeps the selection on its cells when they insert or delete lines. */
import { sameArea, type Position } from '../../electron/api/grid.ts';
import type { SheetArea } from '../../electron/api/workbook.ts';
import { Answer } from '../session/answer.svelte.ts';
import type { Session } from '../session/session.svelte.ts';
import { isGuest } from '../session/transport.ts';
import type { SheetModel } from '../sheet/model/sheet-model.svelte.ts';

const GUEST_NAME = 'guest-name';

const isSame = (a: SheetArea, b: SheetArea): boolean => a.sheet === b.sheet && sameArea(a.area, b.area);

/** The app keeps its user's name. A guest's is kept by the browser. */
export async function rename(session: Session, name: string): Promise<void> {
  await session.request('presence.name', { name });
  if (isGuest) localStorage.setItem(GUEST_NAME, name);
}

/** It lasts as long as the calling component. */
export function followPresence({ session, cursor, editor, queue }: SheetModel): void {
  const selected = (): SheetArea => ({ sheet: cursor.sheet.id, area: cursor.area });
  const isShared = $derived(session.connection === 'online' && (session.sharing?.role ?? 'private') !== 'private');
  /** Where the app has put the selection. Saying it back could undo a later move. */
  let given: SheetArea | undefined;

  new Answer(
    () => [isShared, session.workbook?.path, selected()],
    async () => {
      const isNews = !given || !isSame(given, selected());
      given = undefined;
      if (isShared && isNews) await session.request('presence.select', selected());
    },
  );

  $effect(() => {
    const name = isGuest && isShared ? localStorage.getItem(GUEST_NAME) : null;
    // The status bar tells of a lost connection.
    if (name !== null) session.request('presence.name', { name }).catch(() => {});
  });

  session.onMoved = (from, to) => {
    // What is being typed finds its cell by itself, when it is entered.
    if (editor.entry || !queue.idle || !isSame(from, selected())) return;
    const [was, now] = [from.area, to.area];
    const shift = ({ row, column }: Position): Position => ({
      row: row === was.bottom ? now.bottom : Math.min(row - was.top + now.top, now.bottom),
      column: column === was.right ? now.right : Math.min(column - was.left + now.left, now.right),
    });
    const { anchor, head, active } = cursor.selection;
    given = to;
    cursor.select({ anchor: shift(anchor), head: shift(head), active: shift(active) });
  };
}
