/** Excel's keys for moving, selecting and typing. Those that also appear in a menu are in `api/actions.ts`. */
import { shortcutOf } from '../controls/shortcut.ts';
import { canPlayBack } from './model/early-keys.ts';
import type { Entry } from './model/editor.svelte.ts';
import type { Landmark, Stride } from './model/navigation.ts';
import { typeFromAbove, typeNow } from './model/quick-entries.ts';
import { goToPrecedent, selectRegion, toNextCorner } from './model/selecting.ts';
import { selectCell, toWholeColumns, toWholeRows, type Direction } from './model/selection.ts';
import type { SheetModel } from './model/sheet-model.svelte.ts';

/** Shift extends the selection with any of these. */
const TRAVEL = new Map<string, readonly [Direction, Stride]>([
  ['ArrowUp', ['up', 'cell']],
  ['ArrowDown', ['down', 'cell']],
  ['ArrowLeft', ['left', 'cell']],
  ['ArrowRight', ['right', 'cell']],
  ['Ctrl+ArrowUp', ['up', 'edge']],
  ['Ctrl+ArrowDown', ['down', 'edge']],
  ['Ctrl+ArrowLeft', ['left', 'edge']],
  ['Ctrl+ArrowRight', ['right', 'edge']],
  ['PageUp', ['up', 'page']],
  ['PageDown', ['down', 'page']],
  ['Alt+PageUp', ['left', 'page']],
  ['Alt+PageDown', ['right', 'page']],
]);

const JUMP = new Map<string, Landmark>([
  ['Home', 'rowStart'],
  ['Ctrl+Home', 'sheetStart'],
  ['Ctrl+End', 'sheetEnd'],
]);

const ADVANCE = new Map<string, Direction>([
  ['Enter', 'down'],
  ['Shift+Enter', 'up'],
  ['Tab', 'right'],
  ['Shift+Tab', 'left'],
]);

type Response = (() => void) | undefined;

/** Handles a key pressed in the grid or the formula bar. What it leaves alone is typed, or is a menu's shortcut. */
export function handleKey(model: SheetModel, event: KeyboardEvent): void {
  if (event.isComposing) return;
  const { entry } = model.editor;
  const respond =
    quickEntry(model, event) ??
    (entry ? (whileSuggesting(model, event) ?? whileTyping(model, entry, event)) : whileSelecting(model, event));
  if (!respond) return;
  event.preventDefault();
  respond();
}

/** These go by the character, which takes Shift on some keyboards and not on others. */
function quickEntry(model: SheetModel, { key, ctrlKey, metaKey, altKey }: KeyboardEvent): Response {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  if (key === ';' || key === ':') return () => typeNow(model, key === ';' ? 'date' : 'time');
  if (key === "'" || key === '"') return () => typeFromAbove(model, key === "'" ? 'input' : 'value');
  return undefined;
}

function whileSelecting(model: SheetModel, event: KeyboardEvent): Response {
  const { clipboard, cursor, editor, lists, navigation, operations, queue, session } = model;
  const keys = shortcutOf(event);
  const unshifted = keys.replace('Shift+', '');
  const [travel, jump, advance] = [TRAVEL.get(unshifted), JUMP.get(unshifted), ADVANCE.get(keys)];
  if (travel) return () => navigation.move(...travel, event.shiftKey);
  if (jump) return () => navigation.jump(jump, event.shiftKey);
  if (advance) return () => queue.run(() => cursor.advance(advance));

  switch (keys) {
    case 'F2':
      return () => editor.open();
    case 'Backspace':
      return () => editor.type('');
    case 'Escape':
      return () => (session.progress ? session.cancel() : queue.run(() => clipboard.unmark()));
    case 'Ctrl+Space':
      return () => navigation.reshape(toWholeColumns);
    case 'Shift+Space':
      return () => navigation.reshape(toWholeRows);
    case 'Ctrl+A':
    case 'Ctrl+Shift+Space':
      return () => selectRegion(model, true);
    case 'Ctrl+Shift+8':
    case 'Ctrl+*':
      return () => selectRegion(model, false);
    case 'Shift+Backspace':
      return () => navigation.reshape(({ active }) => selectCell(active));
    case 'Ctrl+Backspace':
      return () => queue.run(() => cursor.reveal(cursor.selection.active));
    case 'Ctrl+.':
      return () => queue.run(() => cursor.goTo(toNextCorner(cursor.selection)));
    case 'Ctrl+[':
      return () => goToPrecedent(model);
    case 'Alt+ArrowDown':
      return () => lists.openFilter();
    case 'Ctrl+Shift+=':
    case 'Ctrl++':
      return () => operations.changeLines('insertLines');
    case 'Ctrl+-':
      return () => operations.changeLines('deleteLines');
    default:
      return undefined;
  }
}

function whileSuggesting({ hints }: SheetModel, event: KeyboardEvent): Response {
  if (hints.suggestions.length === 0) return undefined;
  switch (shortcutOf(event)) {
    case 'ArrowDown':
      return () => hints.move(1);
    case 'ArrowUp':
      return () => hints.move(-1);
    case 'Tab':
      return () => hints.accept();
    case 'Escape':
      return () => hints.dismiss();
    default:
      return undefined;
  }
}

function whileTyping({ editor, navigation }: SheetModel, entry: Entry, event: KeyboardEvent): Response {
  const keys = shortcutOf(event);
  const { earlyKeys } = entry;
  if (earlyKeys && !event.ctrlKey && !event.metaKey && canPlayBack(event.key)) return () => earlyKeys.push(event.key);

  const advance = ADVANCE.get(keys);
  if (advance) return () => editor.commit(advance);

  const travel = entry.mode === 'enter' && TRAVEL.get(keys.replace('Shift+', ''));
  if (travel && editor.canPoint) return () => navigation.point(...travel, event.shiftKey);
  if (travel) {
    return () => {
      editor.commit();
      navigation.move(...travel, event.shiftKey);
    };
  }

  switch (keys) {
    case 'Ctrl+Shift+Enter':
      // Every formula is an array formula.
      return () => editor.commit();
    case 'Ctrl+Enter':
      return () => editor.commit('fillSelection');
    case 'Alt+Enter':
      return () => editor.insert('\n');
    case 'Escape':
      return () => editor.cancel();
    case 'F2':
      return () => (entry.mode = entry.mode === 'enter' ? 'edit' : 'enter');
    case 'F4':
      return () => editor.cycleAnchors();
    default:
      return undefined;
  }
}
