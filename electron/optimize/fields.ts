/** Where the texts of a saved model point, and what is wrong with each. The workbook is only read. */
import { cellCount, type Area } from '../api/grid.ts';
import type { FieldReading, SavedModel } from '../api/optimize-sheet.ts';
import { isEmptyModel, mapFields, type ModelField, type OptimizationModel } from '../api/optimize.ts';
import { Refusal } from '../api/refusal.ts';
import { counted } from '../platform/file-faults.ts';
import { sheetAreaOf } from '../workbook/sheet-names.ts';
import { modelOn } from '../workbook/optimizing/sheet-models.ts';
import type { Workbook } from '../workbook/workbook.ts';
import { MAX_CELLS, References } from './references.ts';

const sizeOf = (areas: readonly { area: Area }[]): number => areas.reduce((sum, { area }) => sum + cellCount(area), 0);

function readField(workbook: Workbook, references: References, text: string, field: ModelField): FieldReading {
  const wantsCells = field.startsWith('decision');
  const refusing = (problem: string): FieldReading => ({ areas: [], problem });
  if (text.trim() === '')
    return field === 'objective' ? { areas: [] } : refusing(wantsCells ? 'Choose cells.' : 'Enter cells or a number.');
  try {
    const ranges = references.ranges(text);
    if (!ranges) return wantsCells ? refusing('Enter cells, such as B2:B9.') : { areas: [] };
    const size = sizeOf(ranges);
    if (size > MAX_CELLS) return refusing(`That is ${counted(size)} cells, and the limit is ${counted(MAX_CELLS)}.`);
    const areas = ranges.map((range) => sheetAreaOf(workbook.document, range));
    if (field === 'objective' && size > 1) return { areas, problem: 'The objective must be one cell.' };
    if (wantsCells && ranges.some(({ sheet, area }) => workbook.model.graph.hasGroupIn(sheet, area)))
      return { areas, problem: 'An answer would overwrite the formulas here. Choose the cells that they read.' };
    return { areas };
  } catch (error) {
    if (error instanceof Refusal) return refusing(error.message);
    throw error;
  }
}

function readFields(workbook: Workbook, sheetName: string, model: OptimizationModel): SavedModel['fields'] {
  const references = new References(workbook, sheetName);
  const fields: Partial<Record<ModelField, FieldReading>> = {};
  mapFields(model, (text, field) => {
    fields[field] = readField(workbook, references, text, field);
    return text;
  });
  for (const entry of model.constraints.keys()) {
    const right = fields[`right ${entry}`];
    const [ours, theirs] = [sizeOf(fields[`left ${entry}`]!.areas), sizeOf(right?.areas ?? [])];
    if (!right || ours <= 1 || theirs <= 1 || ours === theirs) continue;
    const problem = `The left has ${counted(ours)} cells and the right ${counted(theirs)}. Give it as many, or one.`;
    fields[`right ${entry}`] = { ...right, problem };
  }
  return fields;
}

export function describeModels(workbook: Workbook): SavedModel[] {
  const { document } = workbook;
  return [...document.sheetNames].flatMap(([sheet, name]) => {
    const found = modelOn(document, sheet);
    if (!found || isEmptyModel(found.model)) return [];
    return {
      ...found,
      sheet: document.identities.sheets.nameOf(sheet),
      fields: readFields(workbook, name, found.model),
    };
  });
}
