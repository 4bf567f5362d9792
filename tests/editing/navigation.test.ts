import { describe, expect, it } from 'vitest';
import { cellName, parseCellName } from '../../electron/api/grid.ts';
import { findEdge } from '../../electron/workbook/editing/navigation.ts';
import { sheet } from '../support/sheet.ts';

describe('Ctrl and an arrow key', () => {
  it.each([
    ['B1', 'down', 'B3 B5 B9 B70000 B140000 B16777216 B16777216'],
    ['B16777216', 'up', 'B140000 B70000 B9 B5 B3 B1 B1'],
    ['A3', 'right', 'B3 D3 XFD3 XFD3'],
    ['XFD3', 'left', 'D3 B3 A3 A3'],
    ['F5', 'down', 'F16777216'],
    ['F5', 'up', 'F1'],
  ] as const)('from %s %s stops at %s', (start, direction, stops) => {
    using s = sheet({ 'B3:B5': 1, B9: '=""', 'B70000:B140000': 'x', 'C3:D3': 0 });
    const id = s.workbook.document.findSheet('Sheet1')!;
    let position = parseCellName(start)!;
    for (const stop of stops.split(' ')) {
      position = findEdge(s.workbook, { sheet: id, ...position }, direction);
      expect(cellName(position.row, position.column)).toBe(stop);
    }
  });
});
