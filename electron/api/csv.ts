/** What a user may settle about a CSV file before it is opened, and what they are shown to settle it by. */
import { z } from 'zod';
import type { ViewCell } from './workbook.ts';

/** By TextDecoder's labels. It has every encoding that can be detected. */
export const ENCODINGS = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16, little-endian',
  'utf-16be': 'UTF-16, big-endian',
  'windows-1252': 'Western (Windows-1252)',
  macintosh: 'Western (Mac)',
  'windows-1250': 'Central European (Windows-1250)',
  'windows-1257': 'Baltic (Windows-1257)',
  'windows-1254': 'Turkish (Windows-1254)',
  'windows-1251': 'Cyrillic (Windows-1251)',
  'KOI8-R': 'Cyrillic (KOI8-R)',
  'ISO-8859-5': 'Cyrillic (ISO 8859-5)',
  'windows-1253': 'Greek (Windows-1253)',
  'ISO-8859-7': 'Greek (ISO 8859-7)',
  'windows-1255': 'Hebrew (Windows-1255)',
  'ISO-8859-8': 'Hebrew (ISO 8859-8)',
  'windows-1256': 'Arabic (Windows-1256)',
  'ISO-8859-6': 'Arabic (ISO 8859-6)',
  Shift_JIS: 'Japanese (Shift JIS)',
  'EUC-JP': 'Japanese (EUC-JP)',
  'EUC-KR': 'Korean (EUC-KR)',
  GB18030: 'Chinese (GB 18030)',
  Big5: 'Chinese (Big5)',
};

/** What is left out is detected. */
export const csvChoices = z
  .object({
    encoding: z.enum(Object.keys(ENCODINGS)),
    delimiter: z.string().regex(/^[^"\r\n]$/, 'a delimiter is one character, and neither a quote nor a line break'),
    decimalMark: z.enum(['point', 'comma']),
    dateOrder: z.enum(['day-first', 'month-first']),
  })
  .partial();
export type CsvChoices = z.infer<typeof csvChoices>;

export interface CsvPreview {
  /** As chosen or detected. A convention is absent if no field depends on it, or the columns differ. */
  readonly settings: CsvChoices;
  /** A date that nothing settles the order of. */
  readonly ambiguousDate: string | null;
  /** The top left of the sheet that the file would become. */
  readonly cells: readonly ViewCell[];
  readonly notes: readonly string[];
}

export const isCsvPath = (path: string): boolean => /\.(csv|tsv|txt)$/i.test(path);
