import { basename } from 'node:path';
import { WHOLE_SHEET, cellName } from '../api/grid.ts';
import { Refusal } from '../api/refusal.ts';
import { counted } from '../platform/file-faults.ts';
import { isSameFile } from '../platform/replace-file.ts';
import { conflictAt, conflictsIn, constantAt, countConflicts } from '../workbook/document/conflicts.ts';
import type { Content } from '../workbook/document/changes.ts';
import type { Document } from '../workbook/document/document.ts';
import { formatOf } from '../workbook/files/transfer.ts';
import { quoteSheet } from '../workbook/formula/printer.ts';
import type { Place } from '../workbook/formula/scanner.ts';
import { inputAt } from '../workbook/inspection.ts';
import { newsFrom, openForMerge } from '../workbook/merging/copies.ts';
import { isError } from '../workbook/values/scalar.ts';
import { printable, stream, withProgress, type OutputOptions } from './output.ts';

export interface MergeOptions extends OutputOptions {
  readonly out: string;
}

/** Each with the content that is kept, and then those that lost. */
function* conflictsOf(document: Document): Generator<[Place, Content[]]> {
  for (const sheet of document.sheetNames.keys()) {
    for (const { top, bottom, left: column } of conflictsIn(document, sheet, WHOLE_SHEET)) {
      for (let row = top; row <= bottom; row++)
        yield [{ sheet, row, column }, conflictAt(document, { sheet, row, column })!.map(({ content }) => content)];
    }
  }
}

function jsonOf(document: Document, place: Place, content: Content): unknown {
  if (content.kind === 'formula') return { formula: inputAt(document, place, content) };
  const value = constantAt(content, document.sheet(place.sheet).lines.rows.at(place.row).index);
  return isError(value) ? { error: value.code } : value;
}

function* asJson(document: Document, out: string): Generator<string> {
  yield `{"out":${JSON.stringify(out)},"conflicts":[`;
  let separator = '';
  for (const [place, contents] of conflictsOf(document)) {
    const [kept, ...lost] = contents.map((content) => jsonOf(document, place, content));
    const [sheet, cell] = [document.sheetNames.get(place.sheet), cellName(place.row, place.column)];
    yield separator + JSON.stringify({ sheet, cell, kept, lost });
    separator = ',';
  }
  yield ']}\n';
}

function* asLines(document: Document): Generator<string> {
  for (const [place, contents] of conflictsOf(document)) {
    const cell = `${quoteSheet(document.sheetNames.get(place.sheet)!)}!${cellName(place.row, place.column)}`;
    const [kept, ...lost] = contents.map((content) => inputAt(document, place, content) || '(blank)');
    yield `${[cell, `kept ${kept!}`, ...lost.map((input) => `lost ${input}`)].map(printable).join('\t')}\n`;
  }
}

export async function merge(first: string, second: string, { out, json }: MergeOptions): Promise<void> {
  if (formatOf('save', out) !== 'warp')
    throw new Refusal(`Cannot save ${basename(out)}: a merge needs a name that ends in .warp.`);
  if (isSameFile(out, first) || isSameFile(out, second))
    throw new Refusal(`Cannot save ${basename(out)}: it is an input, which merge leaves as it is.`);

  const read = (path: string) =>
    withProgress(`Reading ${basename(path)}`, (onProgress) => openForMerge(path, onProgress));
  using file = await read(first);
  using other = await read(second);
  const { document } = file;
  const news = newsFrom(other, file);
  if (news) {
    file.checkpoints.take('merge');
    file.appendBatch(news.parts, news.batch);
    document.take(news.batch);
  }
  file.adoptCheckpoints(other);
  file.copyTo(out);

  await stream(json ? asJson(document, out) : asLines(document));
  const conflicts = countConflicts(document);
  const outcome = conflicts === 1 ? '1 cell is' : `${conflicts === 0 ? 'No' : counted(conflicts)} cells are`;
  if (!json) console.error(printable(`Saved ${basename(out)}. ${outcome} in conflict.`));
}
