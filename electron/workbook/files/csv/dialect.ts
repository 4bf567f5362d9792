/** Works out from the start of a file what separates its fields. */
import { readNumber } from './numbers.ts';
import { RecordSplitter, type Dialect } from './records.ts';

/** In order of preference on a tie: a comma is the likeliest of the first three to be part of a field. */
const DELIMITERS = ['\t', ';', ',', '|'];
const ANY_DELIMITER = /[\t;,|]/;

/** What stands in quotes between any two delimiters says nothing about the layout. */
const QUOTED_FIELD = /(?<=(?:^|[\t;,|]) ?)"(?:[^"]|"")*"(?= *(?:[\t;,|]|$))/gm;
const QUOTED_STAND_IN = 'quoted';

const SAMPLE_ROWS = 200;

/** A delimiter that fits worse than this is only a character in a one-column file. */
const MIN_FIT = 0.3;

export interface Layout extends Dialect {
  /** The length of a first line such as `sep=;`, which is no part of the data. */
  readonly preamble: number;
}

function sampleRecords(sample: string, delimiter: string): string[][] {
  const records = new RecordSplitter({ delimiter, padded: false }).split(`${sample}\n`, false);
  return records.filter((fields) => fields.some((field) => field !== '')).slice(0, SAMPLE_ROWS);
}

/** From 0 to 1: whether rows split at all, into equally many fields, with no other delimiter left in those. */
function fitOf(records: readonly string[][]): number {
  const split = records.filter((fields) => fields.length > 1);
  if (split.length === 0) return 0;
  const regular = Math.max(
    ...Map.groupBy(split, (fields) => fields.length)
      .values()
      .map((rows) => rows.length),
  );
  const fields = split.flat();
  const clean = fields.filter((field) => !ANY_DELIMITER.test(field) || readNumber(field.trim())).length;
  return ((split.length + regular) / (2 * records.length)) * ((fields.length + clean) / (2 * fields.length));
}

/** One heading over numbers such as `12,5` is a single column from a country that writes decimal commas. */
function isColumnOfDecimals([heading, ...rows]: readonly string[][]): boolean {
  const isDecimal = (fields: string[]) => /^-?[\d.]+(,\d+)?$/.test(fields.join(','));
  return heading?.length === 1 && rows.length > 0 && rows.every(isDecimal) && rows.some((fields) => fields.length > 1);
}

function likeliestDelimiter(sample: string): string {
  const fits = DELIMITERS.map((delimiter) => fitOf(sampleRecords(sample, delimiter)));
  const best = Math.max(...fits);
  const delimiter = best < MIN_FIT ? ',' : DELIMITERS[fits.indexOf(best)]!;
  return delimiter === ',' && isColumnOfDecimals(sampleRecords(sample, ',')) ? ';' : delimiter;
}

function isPadded(sample: string, delimiter: string): boolean {
  const later = sampleRecords(sample, delimiter)
    .flatMap((fields) => fields.slice(1))
    .filter((field) => field !== '' && field !== QUOTED_STAND_IN);
  return later.length > 1 && later.every((field) => field.startsWith(' '));
}

/** `known` is a delimiter that the file's name settles, and `chosen` the user's, which outweighs even `sep=`. */
export function detectLayout(sample: string, known?: string, chosen?: string): Layout {
  const [preamble = '', , declared] = /^("?)sep=([^\r\n"])\1[\t;,]*(?:\r\n?|\n)/i.exec(sample) ?? [];
  const data = sample.slice(preamble.length).replace(QUOTED_FIELD, QUOTED_STAND_IN);
  const delimiter = chosen ?? declared ?? known ?? likeliestDelimiter(data);
  return { delimiter, padded: isPadded(data, delimiter), preamble: preamble.length };
}
