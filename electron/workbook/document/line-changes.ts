/** Applies the changes to a sheet's rows and columns: their order, their sizes and which are hidden. */
import type { Change, Lines } from './changes.ts';
import type { Stamp } from './registers.ts';
import { SIZE_KEYS, type Sheet } from './sheet.ts';
import type { SortedLines } from './sorted-lines.ts';

export function changeLines(sheet: Sheet, change: Extract<Change, Lines>, stamp: Stamp, sorted: SortedLines): void {
  const { axis, first, count } = change;
  const show = (lines: Lines, at: Stamp, content: boolean): void =>
    sheet.lines[axis].setVisible(lines.first, lines.count, { stamp: at, content });
  switch (change.kind) {
    case 'insertLines':
      sheet.lines[axis].insert(change.after, first, count, stamp);
      return;
    case 'showLines':
      show(change, stamp, change.visible);
      if (!change.visible)
        for (const { lines } of sorted.noteDeletion({ lines: change, stamp })) show(lines, stamp, true);
      return;
    case 'sortLines':
      for (const voided of sorted.noteSort({ lines: change, stamp })) show(voided.lines, voided.stamp, true);
      return;
    case 'sizeLines':
      sheet.sizes.write(SIZE_KEYS[axis], first, first + count, { stamp, content: change.pixels });
      return;
    case 'hideLines':
      sheet.hidden[change.cause].write(SIZE_KEYS[axis], first, first + count, { stamp, content: change.hidden });
  }
}
