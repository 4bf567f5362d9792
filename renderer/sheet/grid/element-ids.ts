/** The ids by which the editor and the scrollbars refer to the accessible grid. */
import { cellName } from '../../../electron/api/grid.ts';

export const GRID_ID = 'grid';
export const cellId = (row: number, column: number): string => `cell-${cellName(row, column)}`;
