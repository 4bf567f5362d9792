/** A search's answer as a code file, as CSV, as JSON, and as rows for a sheet. `readCode` reads all three files. */
import { axesText, titleOf } from '../api/covering-job.ts';
import type { Cell } from '../api/covering.ts';
import type { ExportFormat, Facts, Row } from '../api/jobs.ts';
import { codeLines } from './code-file.ts';
import { digitsOf } from './verifier/points.ts';

interface Result {
  readonly cell: Cell;
  readonly words: Float64Array;
  readonly summary: Facts;
}

function text({ cell, words, summary }: Result): Iterable<string> {
  const { axes, radius, metric, multiplicity, goal } = cell;
  const flags = [
    `--axes ${axesText(axes, Infinity)} --radius ${radius} --metric ${metric}`,
    ...(multiplicity > 1 ? [`--multiplicity ${multiplicity}`] : []),
    ...(goal === 'packing' ? ['--packing'] : []),
  ];
  const standing = summary.standing === undefined ? '' : ` (${summary.standing})`;
  return codeLines(words, axes, [`${titleOf(cell)}: size ${words.length}${standing}`, flags.join(' ')]);
}

function* csv({ cell, words }: Result): Generator<string> {
  for (const word of words) yield `${digitsOf(word, cell.axes).join(',')}\r\n`;
}

function* json({ cell, words, summary }: Result): Generator<string> {
  yield JSON.stringify({ ...summary, code: [] }, null, 2).replace(/\]\n\}$/, '');
  for (const [at, word] of words.entries()) yield `${at > 0 ? ',' : ''}\n    [${digitsOf(word, cell.axes).join(', ')}]`;
  yield '\n  ]\n}\n';
}

export const resultText = (format: ExportFormat, result: Result): Iterable<string> =>
  ({ txt: text, csv, json })[format](result);

/** A column for each axis under a heading, with the summary beside them. */
export function resultRows({ cell: { axes }, words, summary }: Result): Row[] {
  const table = [axes.map((_, axis) => `axis ${axis + 1}`), ...Array.from(words, (word) => digitsOf(word, axes))];
  const facts = Object.entries(summary);
  return Array.from({ length: Math.max(table.length, facts.length) }, (_, row) => [
    ...(table[row] ?? axes.map(() => null)),
    ...(row < facts.length ? [null, ...facts[row]!] : []),
  ]);
}
