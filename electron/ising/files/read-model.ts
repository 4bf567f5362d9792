/** Reads a model file of any format, and says how it was read. */
import { basename } from 'node:path';
import type { ModelFormat, Problem } from '../../api/model-files.ts';
import { FileFault, refusalFor } from '../../platform/file-faults.ts';
import { readWhole } from '../../platform/whole-file.ts';
import type { Model } from '../model.ts';
import { isJson, layoutOf, markedFormat, tableFormat } from './detection.ts';
import { readDimodJson } from './dimod-json.ts';
import { readEdgeList } from './edge-list.ts';
import { readGsetOrBiqMac } from './gset.ts';
import { MAX_BYTES } from './limits.ts';
import { readMatrix } from './matrix.ts';
import { readQbsolvOrCoo } from './qbsolv.ts';
import { Source, type Reading, type ReadOptions } from './source.ts';
import { ModelText } from './text.ts';

export type { ReadOptions };

export interface ModelFile {
  readonly model: Model;
  readonly format: ModelFormat;
  /** Sentences for the user. The first says which reading was used, and the others what was assumed. */
  readonly notes: readonly string[];
}

const FORMAT_NAMES: Record<ModelFormat, string> = {
  gset: 'Gset',
  'biqmac-sparse': 'Biq Mac sparse',
  qbsolv: 'qbsolv',
  'dimod-coo': 'dimod COO',
  'dimod-json': 'dimod JSON',
  'csv-edges': 'an edge list',
  'csv-matrix': 'a matrix',
};
const PROBLEM_NAMES: Record<Problem, string> = { maxcut: 'a cut', qubo: 'a QUBO', ising: 'an Ising energy' };

function readAs(format: ModelFormat, source: Source): Reading {
  switch (format) {
    case 'gset':
    case 'biqmac-sparse':
      return readGsetOrBiqMac(source);
    case 'qbsolv':
    case 'dimod-coo':
      return readQbsolvOrCoo(source, format);
    case 'dimod-json':
      return { format, model: readDimodJson(source.text) };
    case 'csv-edges':
      return readEdgeList(source);
    case 'csv-matrix':
      return readMatrix(source);
  }
}

function recognise(text: ModelText, fileName: string, options: ReadOptions): [ModelFormat, Source] {
  const given = options.format ?? (isJson(text.head, fileName) ? 'dimod-json' : undefined);
  const layout = given === 'dimod-json' ? undefined : layoutOf(text.head);
  if (given?.startsWith('csv-')) return [given, new Source(fileName, text, layout, options)];
  // Outside a table, a tab is one more kind of space.
  const source = new Source(fileName, text, layout?.delimiter === '\t' ? undefined : layout, options);
  const marked = given ?? markedFormat(source);
  if (marked) return [marked, source];
  const table = new Source(fileName, text, layout, options);
  return [tableFormat(table), table];
}

/** In these a fault may mean that the guess was wrong. */
const GUESSES: Partial<Record<ModelFormat, string>> = {
  gset: 'Gset or Biq Mac sparse',
  'csv-edges': FORMAT_NAMES['csv-edges'],
  'csv-matrix': FORMAT_NAMES['csv-matrix'],
};

function readNamingGuess(format: ModelFormat, source: Source): Reading {
  try {
    return readAs(format, source);
  } catch (error) {
    const guess = source.options.format ? undefined : GUESSES[format];
    throw guess && error instanceof FileFault ? new FileFault(`${error.message} (read as ${guess})`) : error;
  }
}

function read(bytes: Uint8Array, fileName: string, options: ReadOptions): ModelFile {
  const text = new ModelText(bytes);
  if (text.size === 0) throw new FileFault('it is empty');
  const [likely, source] = recognise(text, fileName, options);
  const { format, grounds, model } = readNamingGuess(likely, source);
  const { problem = model.kind, sense = model.sense } = options;
  if (problem !== model.kind)
    throw new FileFault(
      `as ${FORMAT_NAMES[format]} it holds ${PROBLEM_NAMES[model.kind]}, not ${PROBLEM_NAMES[problem]}`,
    );
  const goal = `${PROBLEM_NAMES[model.kind]} to ${sense === 'max' ? 'maximise' : 'minimise'}`;
  const reading = `Read as ${FORMAT_NAMES[format]}: ${goal}${grounds ? `, since ${grounds}` : ''}.`;
  return { model: { ...model, sense }, format, notes: [reading, ...source.notes] };
}

/** `fileName` is for messages, and settles what the content leaves open. */
export function readModel(bytes: Uint8Array, fileName: string, options: ReadOptions = {}): ModelFile {
  try {
    return read(bytes, basename(fileName), options);
  } catch (error) {
    throw refusalFor('open', fileName, error);
  }
}

export const loadModelBytes = (path: string): Promise<Buffer> => readWhole(path, MAX_BYTES);

export const readModelFile = async (path: string, options?: ReadOptions): Promise<ModelFile> =>
  readModel(await loadModelBytes(path), path, options);
