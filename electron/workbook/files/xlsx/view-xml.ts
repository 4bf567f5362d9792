/** The XML of how a worksheet is shown. */
import type { SheetView } from '../../../api/formatting.ts';
import { MAX_COLUMNS, cellName } from '../../../api/grid.ts';
import { EXCEL_ROWS } from './excel.ts';
import { attributesXml } from './style-table.ts';

export function viewXml({ frozen, zoom, gridlines }: SheetView): string {
  const [rows, columns] = [Math.min(frozen.rows, EXCEL_ROWS - 1), Math.min(frozen.columns, MAX_COLUMNS - 1)];
  const pane = attributesXml({
    xSplit: columns || undefined,
    ySplit: rows || undefined,
    topLeftCell: cellName(rows, columns),
    activePane: `${rows ? 'bottom' : 'top'}${columns ? 'Right' : 'Left'}`,
    state: 'frozen',
  });
  const view = attributesXml({
    showGridLines: Number(gridlines),
    zoomScale: Math.round(zoom * 100),
    workbookViewId: 0,
  });
  return `<sheetViews><sheetView${view}>${rows + columns > 0 ? `<pane${pane}/>` : ''}</sheetView></sheetViews>`;
}
