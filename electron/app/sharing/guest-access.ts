/** All that a guest in a browser may ask for and see. Whatever is not named here is refused, or left out. */
import type { Call } from '../../api/calls.ts';
import { parseRequest, type Method, type Request } from '../../api/contract.ts';
import { NOTHING_RECALCULATED } from '../../api/recalculation.ts';
import { Refusal } from '../../api/refusal.ts';
import type { Access } from '../../api/sharing.ts';
import type { Command, WorkbookState } from '../../api/workbook.ts';

const FOR_THE_HOST = 'Only the host of this workbook can do that.';

/** With the access that each needs. */
const GUEST_REQUESTS = {
  'app.state': 'read',
  'presence.name': 'read',
  'presence.select': 'read',
  'workbook.state': 'read',
  'workbook.cancel': 'read',
  'sheet.view': 'read',
  'sheet.cell': 'read',
  'sheet.edge': 'read',
  'sheet.copy': 'read',
  'sheet.summary': 'read',
  'sheet.autoSum': 'read',
  'sheet.find': 'read',
  'sheet.names': 'read',
  'sheet.filterValues': 'read',
  'sheet.layout': 'read',
  'sheet.conflict': 'read',
  'sheet.nextConflict': 'read',
  'sheet.list': 'read',
  'sheet.locate': 'read',
  'sheet.region': 'read',
  'sheet.plot': 'read',
  'workbook.calculation': 'read',
  'workbook.names': 'read',
  'workbook.edit': 'write',
} as const satisfies Partial<Record<Method, Access>>;

/** Every command has to be decided on. One that reaches beyond what the sheet shows is not for guests. */
const GUEST_COMMANDS: Readonly<Record<Command['type'], boolean>> = {
  addChart: true,
  addFilter: true,
  addSheet: true,
  changeChart: true,
  clear: true,
  clearFilter: true,
  convertTable: true,
  createTable: true,
  defineName: true,
  deleteChart: true,
  deleteLines: true,
  deleteName: true,
  deleteSheet: true,
  enter: true,
  extend: true,
  fill: true,
  filterColumn: true,
  format: true,
  insertLines: true,
  keepAnswer: false,
  moveCells: true,
  moveSheet: true,
  pasteCells: true,
  pasteTable: true,
  pasteText: true,
  reapplyFilter: true,
  recalculate: true,
  redo: true,
  removeFilter: true,
  renameSheet: true,
  renameTable: true,
  replace: true,
  restore: false,
  setCalculation: true,
  setColumnWidth: true,
  setModel: false,
  setNumberFormat: true,
  settleConflicts: true,
  showTotals: true,
  sort: true,
  undo: true,
};

/** What a guest may not ask is refused before its parameters are looked at. */
export function parseGuestRequest(call: Call, access: Access): Request<keyof typeof GUEST_REQUESTS> {
  if (!Object.hasOwn(GUEST_REQUESTS, call.method)) throw new Refusal(FOR_THE_HOST);
  const request = parseRequest(call) as Request<keyof typeof GUEST_REQUESTS>;
  if (GUEST_REQUESTS[request.method] === 'write' && access === 'read')
    throw new Refusal('Your link lets you view this workbook, but not edit it.');
  if (request.method === 'workbook.edit' && !GUEST_COMMANDS[request.params.command.type])
    throw new Refusal(FOR_THE_HOST);
  return request;
}

export const guestState = (state: WorkbookState): WorkbookState => ({
  id: state.id,
  file: state.file,
  basis: state.basis,
  title: state.title,
  path: '',
  draft: false,
  revision: state.revision,
  sheets: state.sheets,
  canUndo: state.canUndo,
  canRedo: state.canRedo,
  recalculation: NOTHING_RECALCULATED,
  cpuReason: null,
  cycles: state.cycles,
  conflicts: state.conflicts,
  notes: [],
});
