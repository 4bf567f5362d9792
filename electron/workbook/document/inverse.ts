/** Undo is a new operation made of the changes that put back what an earlier one replaced. */
import { EMPTY, cellsChange, type Block, type Change } from './changes.ts';
import type { Document } from './document.ts';
import type { CellRegisters } from './registers.ts';
import { blockOfLines } from './sheet.ts';

/** What the block holds now, column by column, with `absent` for what was never written. */
function held<T>(registers: CellRegisters<T>, block: Block, absent: T): [Block, T][] {
  const found: [Block, T][] = [];
  const end = block.row + block.rows;
  for (let column = block.column; column < block.column + block.columns; column++) {
    let next = block.row;
    const take = (to: number, content: T): void => {
      if (to > next) found.push([{ sheet: block.sheet, row: next, rows: to - next, column, columns: 1 }, content]);
      next = to;
    };
    for (const run of registers.within(column, block.row, end)) {
      take(run.start, absent);
      take(run.end, run.value.content);
    }
    take(end, absent);
  }
  return found;
}

/** Call before the change is applied. */
export function inverseOf(document: Document, change: Change): Change[] {
  switch (change.kind) {
    case 'cells':
      return held(document.sheet(change.sheet).cells, change, EMPTY).map(([block, content]) =>
        cellsChange(block, content),
      );
    case 'format':
      return Array.from(document.sheet(change.sheet).formats[change.aspect].tiling(change), ([block, written]) => ({
        ...change,
        ...block,
        value: written?.content ?? null,
      }));
    case 'sizeLines':
      return held(document.sheet(change.sheet).sizes, blockOfLines(change), null).map(([{ row, rows }, pixels]) => ({
        ...change,
        first: row,
        count: rows,
        pixels,
      }));
    case 'hideLines':
      return held(document.sheet(change.sheet).hidden[change.cause], blockOfLines(change), false).map(
        ([{ row, rows }, hidden]) => ({
          ...change,
          first: row,
          count: rows,
          hidden,
        }),
      );
    case 'setItem':
      return [{ ...change, item: document.items.writtenAt(change)?.content ?? null }];
    case 'insertLines':
      return [
        {
          kind: 'showLines',
          sheet: change.sheet,
          axis: change.axis,
          first: change.first,
          count: change.count,
          visible: false,
        },
      ];
    case 'sortLines':
      return [change];
    case 'insertSheet':
      return [{ kind: 'showSheet', sheet: change.sheet, visible: false }];
    case 'showLines':
    case 'showSheet':
      return [{ ...change, visible: !change.visible }];
    case 'nameSheet': {
      const name = document.sheet(change.sheet).name?.content;
      return name === undefined ? [] : [{ ...change, name }];
    }
    case 'defineName':
    case 'defineTable':
    case 'label':
      return [document.definitions.heldUnder(change)];
    case 'setDates1904':
      return [{ ...change, enabled: document.dates1904 }];
    case 'setIteration':
      return [{ ...change, iteration: document.iteration }];
    case 'setLinks':
      return [{ ...change, links: document.links }];
  }
}
