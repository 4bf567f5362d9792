/** A range as the CSV that the Ising solvers read. What is wrong in one cell is refused here, where it can be named. */
import { MAX_COLUMNS, MAX_ROWS, areaName, cellCount, cellName, height, width, type Area } from '../../api/grid.ts';
import type { OptimizeSheetResults, TableFormat } from '../../api/optimize-sheet.ts';
import { Refusal } from '../../api/refusal.ts';
import { counted, quoted } from '../../platform/file-faults.ts';
import { usedPart } from '../charts/lines.ts';
import { regionAround } from '../data/current-region.ts';
import type { Region } from '../model/area-index.ts';
import type { Steps } from '../slices.ts';
import { isError, type Scalar } from '../values/scalar.ts';
import type { Workbook } from '../workbook.ts';

const MAX_CELLS = 2 ** 23;
const NOUNS = { 'csv-matrix': 'a matrix', 'csv-edges': 'an edge list' };

/** What a cell may hold. A blank weight of a matrix is zero. */
type Role = 'name' | 'weight' | 'weight or blank' | 'anything';
type RoleAt = (row: number, column: number) => Role;
type ValueAt = (row: number, column: number) => Scalar;

const isText = (value: Scalar): boolean => typeof value === 'string' && value !== '';
const isBlank = (value: Scalar): boolean => value === null || value === '';

const isMostlyText = (length: number, at: (index: number) => Scalar): boolean =>
  2 * Array.from({ length }, (_, index) => at(index + 1)).filter(isText).length > length;

/** Names that are numbers are left for the reader to find. Above the weights alone, they make one row too many. */
function matrixRoles(area: Area, at: ValueAt): RoleAt {
  const [rows, columns] = [height(area), width(area)];
  const above = Number(isMostlyText(columns - 1, (column) => at(0, column)));
  const beside = Number(isMostlyText(rows - 1, (row) => at(row, 0)));
  if (rows - above !== columns - beside && rows !== columns + 1) {
    const shape = `${counted(rows - above)} rows and ${counted(columns - beside)} columns of weights`;
    throw new Refusal(`A matrix must be square, but ${areaName(area)} has ${shape}.`);
  }
  return (row, column) => {
    if (row === 0 && column === 0) return 'anything';
    return row < above || column < beside ? 'name' : 'weight or blank';
  };
}

/** Past three columns, the headings say which is which. */
function edgeRoles(area: Area, at: ValueAt): RoleAt {
  const columns = width(area);
  const hasHeadings = Array.from({ length: columns }, (_, column) => at(0, column)).every(isText);
  if (columns < 2 || (columns > 3 && !hasHeadings)) {
    const wanted = 'two columns of names, and may have a third of weights';
    throw new Refusal(`An edge list has ${wanted}, but ${areaName(area)} is ${counted(columns)} wide.`);
  }
  return (row, column) => {
    if (columns > 3 || (row === 0 && hasHeadings)) return 'anything';
    return column < 2 ? 'name' : 'weight';
  };
}

function objectionTo(value: Scalar, role: Role): string | undefined {
  if (isError(value)) return `holds ${value.code}`;
  if (role === 'anything' || typeof value === 'number') return undefined;
  if (isBlank(value)) return role === 'weight or blank' ? undefined : `is empty, where a ${role} is needed`;
  return role === 'name' ? undefined : `holds ${quoted(String(value))}, which is not a number`;
}

const fieldOf = (value: Scalar): string =>
  typeof value === 'string' ? `"${value.replace(/\s/g, ' ').replaceAll('"', '""')}"` : JSON.stringify(value);

function* areaOf(workbook: Workbook, region: Region): Steps<Area> {
  const { sheet, area } = region;
  const used = usedPart(workbook, region);
  const meant = cellCount(area) === 1 ? yield* regionAround(workbook, sheet, area) : area;
  if (cellCount(meant) === 1 || (!used && meant === area)) throw new Refusal('Select the cells to send first.');
  return height(meant) === MAX_ROWS || width(meant) === MAX_COLUMNS ? used! : meant;
}

export function* modelFile(
  workbook: Workbook,
  region: Region,
  format: TableFormat,
): Steps<OptimizeSheetResults['sheet.modelFile']> {
  const area = yield* areaOf(workbook, region);
  const refusal = (clause: string) => new Refusal(`${areaName(area)} cannot be sent as ${NOUNS[format]}: ${clause}.`);
  if (cellCount(area) > MAX_CELLS) throw refusal(`it has more than the limit of ${counted(MAX_CELLS)} cells`);
  const rows = height(area);
  const values = workbook.values.read(region.sheet, area);
  const at: ValueAt = (row, column) => (row < rows ? values.get(column * rows + row) : null);
  const roleAt = (format === 'csv-matrix' ? matrixRoles : edgeRoles)(area, at);

  const lines: string[] = [];
  for (let row = 0; row < rows; row++) {
    const cells = Array.from({ length: width(area) }, (_, column) => at(row, column));
    const isGap = format === 'csv-edges' && cells.every(isBlank);
    const fields = (isGap ? [] : cells).map((value, column) => {
      const role = roleAt(row, column);
      const objection = objectionTo(value, role);
      if (objection) throw refusal(`${cellName(area.top + row, area.left + column)} ${objection}`);
      return isBlank(value) ? (role === 'weight or blank' ? '0' : '') : fieldOf(value);
    });
    lines.push(fields.join());
    yield row / rows;
  }
  const name = `${workbook.document.sheetNames.get(region.sheet)!} ${areaName(area)}`;
  return { name, text: `${lines.join('\n')}\n`, top: area.top };
}
