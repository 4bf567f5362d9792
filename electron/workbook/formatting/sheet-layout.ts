/** Where a sheet's lines lie. It can be large, so the state carries only its version, and the grid asks when that moves. */
import { isDeepStrictEqual } from 'node:util';
import { USUAL_LAYOUT, USUAL_VIEW, type SheetLayout } from '../../api/formatting.ts';
import type { SheetState } from '../../api/workbook.ts';
import type { Document } from '../document/document.ts';
import { lineSizes } from '../document/formats.ts';
import { hiddenLines } from '../document/hidden-lines.ts';
import { allMerges } from '../document/merges.ts';
import { sheetView } from '../document/sheet-view.ts';
import type { Sheet } from '../document/sheet.ts';

const layouts = new WeakMap<Sheet, { revision: number; layout: SheetLayout }>();
let latestVersion = USUAL_LAYOUT.version;

export function sheetLayout(document: Document, sheet: number): SheetLayout {
  const known = layouts.get(document.sheet(sheet));
  if (known?.revision === document.structureRevision) return known.layout;
  const fresh = {
    rowHeights: lineSizes(document, sheet, 'rows'),
    hiddenRows: hiddenLines(document, sheet, 'rows').toString(),
    hiddenColumns: hiddenLines(document, sheet, 'columns').toString(),
    merges: allMerges(document, sheet),
  };
  const same = [USUAL_LAYOUT, known?.layout].find((old) => old && isDeepStrictEqual(old, { ...old, ...fresh }));
  const layout = same ?? { version: ++latestVersion, ...fresh };
  layouts.set(document.sheet(sheet), { revision: document.structureRevision, layout });
  return layout;
}

export function describeLook(document: Document, sheet: number): Pick<SheetState, 'view' | 'layoutVersion'> {
  const [view, { version }] = [sheetView(document, sheet), sheetLayout(document, sheet)];
  return { ...(!isDeepStrictEqual(view, USUAL_VIEW) && { view }), ...(version > 0 && { layoutVersion: version }) };
}
