/** F2 opens the editor before the cell's content has arrived. Keys pressed in that moment are played back onto it. */

export interface Line {
  readonly before: string;
  readonly after: string;
}

const dropLast = (text: string) => text.replace(/.$/su, '');
const dropFirst = (text: string) => text.replace(/^./su, '');

const EDITING_KEYS = new Map<string, (line: Line) => Line>([
  ['Backspace', ({ before, after }) => ({ before: dropLast(before), after })],
  ['Delete', ({ before, after }) => ({ before, after: dropFirst(after) })],
  ['Home', ({ before, after }) => ({ before: '', after: before + after })],
  ['End', ({ before, after }) => ({ before: before + after, after: '' })],
  ['ArrowLeft', ({ before, after }) => splitAt(before + after, dropLast(before).length)],
  [
    'ArrowRight',
    ({ before, after }) => splitAt(before + after, before.length + after.length - dropFirst(after).length),
  ],
]);

const splitAt = (text: string, caret: number): Line => ({ before: text.slice(0, caret), after: text.slice(caret) });

export const canPlayBack = (key: string): boolean => /^.$/u.test(key) || EDITING_KEYS.has(key);

export function playBack(text: string, keys: readonly string[]): Line {
  return keys.reduce(
    (line, key) => EDITING_KEYS.get(key)?.(line) ?? { ...line, before: line.before + key },
    splitAt(text, text.length),
  );
}
