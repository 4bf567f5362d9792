/** A sheet has the model that was saved here, or else the one that came from Excel's Solver. */
import type { Document } from '../document/document.ts';
import type { WorkbookSource } from '../files/exchange.ts';
import { statesModel } from './solver-names.ts';
import { solverModel, type SheetModel } from './solver-reader.ts';
import { solverNames } from './solver-writer.ts';
import { storedModel } from './stored-model.ts';

export function modelOn(document: Document, sheet: number): SheetModel | undefined {
  const model = storedModel(document, sheet);
  return model ? { model, faults: [], notes: [] } : solverModel(document, sheet);
}

/** The names of an exported workbook, with Solver's made anew for each model that was saved here. */
export function withSolverNames(document: Document, names: WorkbookSource['names']): WorkbookSource['names'] {
  return [...document.sheetNames.keys()].reduce((kept, sheet, place) => {
    const model = storedModel(document, sheet);
    if (!model) return kept;
    const made = Array.from(solverNames(document, sheet, model), ([name, formula]) => ({
      name,
      formula,
      sheet: place,
    }));
    return [...kept.filter((held) => held.sheet !== place || !statesModel(held.name)), ...made];
  }, names);
}
