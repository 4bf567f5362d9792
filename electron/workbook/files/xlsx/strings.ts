/** A workbook's texts, in the shared table or inline in their cells. */
import { detached } from '../input-file.ts';
import type { Archive } from './archive.ts';
import { decodeText } from './escapes.ts';
import type { Omissions } from './omissions.ts';
import { parseXml } from './xml.ts';

/** Joins the runs of one rich text, leaving out the phonetic guides that Japanese texts carry. */
export class TextRuns {
  readonly #omissions: Omissions;
  #text = '';
  #inPhoneticRun = false;

  constructor(omissions: Omissions) {
    this.#omissions = omissions;
  }

  open(name: string): void {
    if (name === 'rPr') this.#omissions.add('the formatting of parts of a text');
    if (name === 'rPh') this.#inPhoneticRun = true;
  }

  close(name: string, text: string): void {
    if (name === 'rPh') this.#inPhoneticRun = false;
    else if (name === 't' && !this.#inPhoneticRun) this.#text += decodeText(text);
  }

  /** The text so far. The next run starts a new one. */
  take(): string {
    const text = detached(this.#text);
    this.#text = '';
    return text;
  }
}

export async function readSharedStrings(
  archive: Archive,
  part: string | undefined,
  omissions: Omissions,
): Promise<string[]> {
  const strings: string[] = [];
  if (part === undefined) return strings;
  const runs = new TextRuns(omissions);
  await parseXml(archive, part, {
    open: (name) => runs.open(name),
    close(name, text) {
      if (name === 'si') strings.push(runs.take());
      else runs.close(name, text);
    },
  });
  return strings;
}
