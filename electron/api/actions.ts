/** What a user can choose. The native menu, the browser's in-page menu and the shortcuts are all made from this. */
import { FORMATTING_ACTIONS } from './format-actions.ts';

export interface Action {
  readonly label: string;
  /** In Electron's accelerator syntax, modifiers in the order Ctrl, Alt, Shift. The first one is shown in menus. */
  readonly shortcuts?: readonly string[];
}

const actions = {
  newWorkbook: { label: 'New Workbook', shortcuts: ['Ctrl+N'] },
  open: { label: 'Open…', shortcuts: ['Ctrl+O'] },
  openRecent: { label: 'Recent Workbooks and Drafts…', shortcuts: ['Ctrl+Shift+O'] },
  openExample: { label: 'Open Example' },
  welcome: { label: 'Welcome and Examples' },
  save: { label: 'Save', shortcuts: ['Ctrl+S'] },
  saveAs: { label: 'Save As…', shortcuts: ['Ctrl+Shift+S', 'F12'] },
  saveCopy: { label: 'Save a Copy…' },
  merge: { label: 'Merge…' },
  share: { label: 'Share…' },
  join: { label: 'Join…' },

  undo: { label: 'Undo', shortcuts: ['Ctrl+Z', 'Alt+Backspace'] },
  redo: { label: 'Redo', shortcuts: ['Ctrl+Y', 'Ctrl+Shift+Z'] },
  cut: { label: 'Cut', shortcuts: ['Ctrl+X', 'Shift+Delete'] },
  copy: { label: 'Copy', shortcuts: ['Ctrl+C', 'Ctrl+Insert'] },
  paste: { label: 'Paste', shortcuts: ['Ctrl+V'] },
  pasteValues: { label: 'Paste Values', shortcuts: ['Ctrl+Shift+V'] },
  pasteSpecial: { label: 'Paste Special…', shortcuts: ['Ctrl+Alt+V'] },
  clear: { label: 'Clear Contents', shortcuts: ['Delete'] },
  fillDown: { label: 'Fill Down', shortcuts: ['Ctrl+D'] },
  fillRight: { label: 'Fill Right', shortcuts: ['Ctrl+R'] },
  fillSeries: { label: 'Fill Series' },
  autoSum: { label: 'AutoSum', shortcuts: ['Alt+=', 'Alt+Shift+='] },
  find: { label: 'Find…', shortcuts: ['Ctrl+F', 'Shift+F5'] },
  findNext: { label: 'Find Next', shortcuts: ['Shift+F4'] },
  findPrevious: { label: 'Find Previous', shortcuts: ['Ctrl+Shift+F4'] },
  replace: { label: 'Replace…', shortcuts: ['Ctrl+H'] },
  selectAll: { label: 'Select All', shortcuts: ['Ctrl+A'] },
  nextConflict: { label: 'Next Conflict', shortcuts: ['Alt+F8'] },
  goTo: { label: 'Go To…', shortcuts: ['Ctrl+G', 'F5'] },

  insertRows: { label: 'Insert Rows' },
  insertColumns: { label: 'Insert Columns' },
  deleteRows: { label: 'Delete Rows' },
  deleteColumns: { label: 'Delete Columns' },
  addSheet: { label: 'New Sheet', shortcuts: ['Shift+F11', 'Alt+Shift+F1'] },
  renameSheet: { label: 'Rename Sheet' },
  deleteSheet: { label: 'Delete Sheet' },
  moveSheetLeft: { label: 'Move Sheet Left', shortcuts: ['Ctrl+Shift+PageUp'] },
  moveSheetRight: { label: 'Move Sheet Right', shortcuts: ['Ctrl+Shift+PageDown'] },
  nextSheet: { label: 'Next Sheet', shortcuts: ['Ctrl+PageDown'] },
  previousSheet: { label: 'Previous Sheet', shortcuts: ['Ctrl+PageUp'] },

  insertLineChart: { label: 'Line Chart', shortcuts: ['Alt+F1'] },
  insertScatterChart: { label: 'Scatter Chart' },
  insertHistogram: { label: 'Histogram' },
  nextChart: { label: 'Select Next Chart', shortcuts: ['Ctrl+Alt+5'] },

  formatGeneral: { label: 'General', shortcuts: ['Ctrl+Shift+`'] },
  formatNumber: { label: 'Number', shortcuts: ['Ctrl+Shift+1'] },
  formatInteger: { label: 'Whole Number' },
  formatCurrency: { label: 'Currency', shortcuts: ['Ctrl+Shift+4'] },
  formatPercent: { label: 'Percent', shortcuts: ['Ctrl+Shift+5'] },
  formatScientific: { label: 'Scientific', shortcuts: ['Ctrl+Shift+6'] },
  formatDate: { label: 'Date', shortcuts: ['Ctrl+Shift+3'] },
  formatTime: { label: 'Time', shortcuts: ['Ctrl+Shift+2'] },
  ...FORMATTING_ACTIONS,

  sortAscending: { label: 'Sort Ascending' },
  sortDescending: { label: 'Sort Descending' },
  sort: { label: 'Sort…' },
  filter: { label: 'Filter', shortcuts: ['Ctrl+Shift+L'] },
  filterByCell: { label: "Filter by This Cell's Value" },
  reapplyFilter: { label: 'Reapply Filter', shortcuts: ['Ctrl+Alt+L'] },
  clearFilter: { label: 'Clear Filter' },
  createTable: { label: 'Create Table…', shortcuts: ['Ctrl+T', 'Ctrl+L'] },
  renameTable: { label: 'Rename Table…' },
  tableTotals: { label: 'Totals Row', shortcuts: ['Ctrl+Shift+T'] },
  convertTable: { label: 'Convert Table to Range' },
  dataTable: { label: 'Data Table…' },
  optimize: { label: 'Optimise…', shortcuts: ['Alt+O'] },
  sendMatrix: { label: 'Send to Solvers as Matrix' },
  sendEdges: { label: 'Send to Solvers as Edge List' },
  names: { label: 'Names…', shortcuts: ['Ctrl+F3'] },
  recalculate: { label: 'Recalculate', shortcuts: ['F9', 'Shift+F9', 'Ctrl+Alt+F9'] },
  calculation: { label: 'Calculation Options…' },

  showSheet: { label: 'Sheet', shortcuts: ['Alt+1'] },
  showDevices: { label: 'Devices', shortcuts: ['Alt+2'] },
  showSolvers: { label: 'Solvers', shortcuts: ['Alt+3'] },
  showCheckpoints: { label: 'Checkpoints', shortcuts: ['Alt+4'] },
  showMining: { label: 'Mining', shortcuts: ['Alt+5'] },
  inspector: { label: 'Recalculation Inspector', shortcuts: ['Alt+I'] },
  switchPane: { label: 'Switch Between Grid and Inspector', shortcuts: ['F6'] },
  zoomIn: { label: 'Zoom In', shortcuts: ['Ctrl+Alt+='] },
  zoomOut: { label: 'Zoom Out', shortcuts: ['Ctrl+Alt+-'] },
  zoomReset: { label: 'Zoom to 100%', shortcuts: ['Ctrl+Alt+0'] },
  themeSystem: { label: 'System Theme' },
  themeLight: { label: 'Light Theme' },
  themeDark: { label: 'Dark Theme' },

  diagnostics: { label: 'Diagnostics…' },
  about: { label: 'About Warpsheet' },
} satisfies Record<string, Action>;

export type ActionId = keyof typeof actions;
export const ACTIONS: Readonly<Record<ActionId, Action>> = actions;

/** A line is drawn between groups. */
export type ActionGroups = readonly (readonly ActionId[])[];

export const MENUS = {
  File: [
    ['newWorkbook', 'open', 'openRecent', 'openExample', 'welcome'],
    ['save', 'saveAs', 'saveCopy'],
    ['merge'],
    ['share', 'join'],
  ],
  Edit: [
    ['undo', 'redo'],
    ['cut', 'copy', 'paste', 'pasteValues', 'pasteSpecial', 'clear'],
    ['fillDown', 'fillRight', 'fillSeries', 'autoSum'],
    ['find', 'findNext', 'findPrevious', 'replace'],
    ['selectAll', 'goTo', 'nextConflict'],
  ],
  Insert: [['insertLineChart', 'insertScatterChart', 'insertHistogram'], ['nextChart']],
  Sheet: [
    ['insertRows', 'insertColumns'],
    ['deleteRows', 'deleteColumns'],
    ['hideRows', 'hideColumns', 'unhideRows', 'unhideColumns'],
    ['addSheet', 'renameSheet', 'deleteSheet', 'hideSheet', 'unhideSheet'],
    ['moveSheetLeft', 'moveSheetRight'],
    ['nextSheet', 'previousSheet'],
  ],
  Format: [
    ['formatGeneral'],
    ['formatNumber', 'formatInteger', 'formatCurrency', 'formatPercent', 'formatScientific'],
    ['formatDate', 'formatTime', 'formatCustom'],
    ['bold', 'italic', 'underline', 'strike', 'font', 'fontSize'],
    ['textColor', 'fillColor', 'borders'],
    ['alignment', 'wrap', 'mergeCells'],
    ['fitColumns', 'fitRows', 'columnWidth', 'rowHeight'],
    ['clearFormats'],
  ],
  Data: [
    ['sortAscending', 'sortDescending', 'sort'],
    ['filter', 'filterByCell', 'reapplyFilter', 'clearFilter'],
    ['createTable', 'renameTable', 'tableTotals', 'convertTable'],
    ['dataTable', 'optimize'],
    ['sendMatrix', 'sendEdges'],
    ['names', 'recalculate', 'calculation'],
  ],
  View: [
    ['showSheet', 'showDevices', 'showSolvers', 'showCheckpoints', 'showMining'],
    ['inspector', 'switchPane'],
    ['freezePanes', 'freezeTopRow', 'freezeFirstColumn', 'gridlines'],
    ['zoomIn', 'zoomOut', 'zoomReset'],
    ['themeSystem', 'themeLight', 'themeDark'],
  ],
  Help: [['diagnostics'], ['about']],
} as const satisfies Record<string, ActionGroups>;
