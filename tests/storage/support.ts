import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { WHOLE_SHEET, cellName } from '../../electron/api/grid.ts';
import type { Command } from '../../electron/api/workbook.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { createDocument, type Created } from '../../electron/workbook/creation.ts';
import type { Document } from '../../electron/workbook/document/document.ts';
import { columnWidths, numberFormatsIn, piecesIn, projectName } from '../../electron/workbook/document/reading.ts';
import { Editor } from '../../electron/workbook/editing/editor.ts';
import { formulaText, inputAt } from '../../electron/workbook/inspection.ts';
import { WarpFile } from '../../electron/workbook/storage/warp-file.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';

/** All that a user could see of a small document, apart from the values of its formulas. */
export function contentsOf(document: Document) {
  const sheets = [...document.sheetNames].map(([sheet, name]) => {
    const cells: Record<string, string> = {};
    const formats: Record<string, string> = {};
    for (const { area } of piecesIn(document, sheet, WHOLE_SHEET)) {
      for (let row = area.top; row <= area.bottom; row++) {
        const input = inputAt(document, { sheet, row, column: area.left });
        if (input !== '') cells[cellName(row, area.left)] = input;
      }
    }
    for (const { area, format } of numberFormatsIn(document, sheet, WHOLE_SHEET)) {
      for (let row = area.top; row <= area.bottom; row++) formats[cellName(row, area.left)] = format;
    }
    return { name, cells, formats, widths: columnWidths(document, sheet) };
  });
  const names = document.definedNames.flatMap(({ name, formula }) =>
    formula
      ? [`${name}=${formulaText(document, projectName(document, formula), { sheet: 0, row: 0, column: 0 })}`]
      : [],
  );
  return { sheets, names, dates1904: document.dates1904 };
}

export function contentsAt(path: string) {
  using file = WarpFile.open(path);
  return contentsOf(file.document);
}

export function createWarp(path: string, { document, operation }: Created = createDocument()) {
  WarpFile.write(path, document, [operation]);
  return path;
}

/** Opens a file for commands that go to its first sheet unless they name another. */
export function editWarp(path: string) {
  const file = WarpFile.open(path);
  const { document } = file;
  const workbook = new Workbook(document, { backend: 'cpu', device: 0, journal: (edit) => file.append(edit) });
  const editor = new Editor(workbook);
  const sheetId = (place = 0) => document.identities.sheets.nameOf([...document.sheetNames.keys()][place]!);
  const run = (command: { type: Command['type'] } & Record<string, unknown>) =>
    editor.execute({ sheet: sheetId(), ...command } as Command);
  return {
    file,
    workbook,
    sheetId,
    run,
    enter: (area: string, text: string) => run({ type: 'enter', area: areaNamed(area), text }),
    [Symbol.dispose]() {
      file[Symbol.dispose]();
      workbook[Symbol.dispose]();
    },
  };
}

/** Runs SQL on a closed file, as another program might. */
export function tamper(path: string, sql: string) {
  using database = new DatabaseSync(path);
  return database.prepare(sql).all();
}

/** The names and bytes of the files in a folder. */
export const filesIn = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]));
