import type { FormattingAction } from '../../../electron/api/format-actions.ts';
import type { FormatAspect } from '../../../electron/api/formatting.ts';
import type { Picker } from '../model/formatting.svelte.ts';
import type { SheetModel } from '../model/sheet-model.svelte.ts';

type Doing = readonly [run: () => void, checked?: () => boolean, useful?: () => boolean];

/** What each of the formatting actions does, whether it is in force, and whether it is of use. */
export function formattingActions({ cursor, formatting }: SheetModel): Record<FormattingAction, Doing> {
  const toggle = (aspect: FormatAspect, value = '1'): Doing => [
    () => formatting.toggle(aspect, value),
    () => formatting.style[aspect] === value,
  ];
  const vertical = (value?: string): Doing => [
    () => formatting.set('vertical', value ?? null),
    () => formatting.style.vertical === value,
  ];
  const pick = (picker: Picker): Doing => [() => (formatting.picker = picker)];
  const hidesSheets = () => cursor.sheets.some(({ view }) => view?.hidden);
  return {
    formatCustom: [() => (formatting.question = 'numberFormat')],
    bold: toggle('bold'),
    italic: toggle('italic'),
    underline: toggle('underline', 'single'),
    strike: toggle('strike'),
    font: pick('font'),
    fontSize: pick('fontSize'),
    growFont: [() => formatting.step('size', 1)],
    shrinkFont: [() => formatting.step('size', -1)],
    textColor: pick('textColor'),
    fillColor: pick('fillColor'),
    borders: pick('borders'),
    outlineBorder: [() => formatting.apply({ kind: 'borders', edges: 'outside', border: 'thin' })],
    removeBorders: [() => formatting.apply({ kind: 'borders', edges: 'all', border: null })],
    alignment: pick('alignment'),
    alignLeft: toggle('horizontal', 'left'),
    alignCenter: toggle('horizontal', 'center'),
    alignRight: toggle('horizontal', 'right'),
    alignTop: vertical('top'),
    alignMiddle: vertical('center'),
    alignBottom: vertical(),
    indent: [() => formatting.step('indent', 1)],
    outdent: [() => formatting.step('indent', -1)],
    turnText: toggle('rotation', '90'),
    wrap: toggle('wrap'),
    mergeCells: [() => formatting.apply({ kind: 'merge' }), () => formatting.isMerged],
    clearFormats: [() => formatting.apply({ kind: 'clear' })],

    rowHeight: [() => (formatting.question = 'rows')],
    columnWidth: [() => (formatting.question = 'columns')],
    fitRows: [() => formatting.fit('rows')],
    fitColumns: [() => formatting.fit('columns')],
    hideRows: [() => formatting.hide('rows')],
    hideColumns: [() => formatting.hide('columns')],
    unhideRows: [() => formatting.apply({ kind: 'hide', axis: 'rows', hidden: false })],
    unhideColumns: [() => formatting.apply({ kind: 'hide', axis: 'columns', hidden: false })],
    hideSheet: [() => formatting.hideSheet()],
    unhideSheet: [() => hidesSheets() && (formatting.picker = 'unhideSheet'), undefined, hidesSheets],

    freezePanes: [() => formatting.freeze(), () => cursor.isFrozen],
    freezeTopRow: [() => formatting.freeze({ rows: 1, columns: 0 })],
    freezeFirstColumn: [() => formatting.freeze({ rows: 0, columns: 1 })],
    gridlines: [
      () => formatting.apply({ kind: 'view', gridlines: !cursor.sheetView.gridlines }),
      () => cursor.sheetView.gridlines,
    ],
  };
}
