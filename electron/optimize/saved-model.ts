/** The model that a workbook comes with. */
import { readyToSolve, type OptimizationModel } from '../api/optimize.ts';
import { Refusal } from '../api/refusal.ts';
import { quoted } from '../platform/file-faults.ts';
import type { Document } from '../workbook/document/document.ts';
import { modelOn } from '../workbook/optimizing/sheet-models.ts';

/** That of the first sheet that has decision cells, unless a sheet is named. */
export function savedModel(document: Document, sheetName?: string): OptimizationModel | undefined {
  const wanted = sheetName === undefined ? undefined : document.findSheet(sheetName);
  if (sheetName !== undefined && wanted === undefined)
    throw new Refusal(`There is no sheet named ${quoted(sheetName)}.`);
  for (const [sheet, name] of document.sheetNames) {
    const found = (wanted ?? sheet) === sheet ? modelOn(document, sheet) : undefined;
    if (!found?.model.decisions.length) continue;
    if (found.faults[0]) throw new Refusal(`The model on ${quoted(name)} is damaged. ${found.faults[0]}`);
    return { ...readyToSolve(found.model), sheet: name };
  }
  return undefined;
}
