/** Characters and their codes. CHAR and CODE use Windows-1252, as Excel for Windows does in the West. */
import { NA, VALUE } from '../values/scalar.ts';
import { toInteger, toTextOrError } from './arguments.ts';
import { typed, type Family } from './definition.ts';
import { only } from './readers.ts';

/** Where it differs from Latin-1: codes 128 to 159. */
const WINDOWS_EXTRAS = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const WINDOWS_1252 = Array.from({ length: 256 }, (_, code) => WINDOWS_EXTRAS[code - 128] ?? String.fromCharCode(code));
const LAST_CODE_POINT = 0x10ffff;

const codeUpTo = (last: number) => only(toInteger, (code) => code >= 1 && code <= last, VALUE);

const escaped = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;

export const characters: Family = {
  CHAR: typed([codeUpTo(255)], 1, (_, code) => WINDOWS_1252[code]!),
  CODE: typed([toTextOrError], 1, (_, text) => {
    if (text === '') return VALUE;
    return WINDOWS_1252.indexOf(WINDOWS_1252.includes(text[0]!) ? text[0]! : '?');
  }),
  UNICHAR: typed([codeUpTo(LAST_CODE_POINT)], 1, (_, code) => {
    const character = String.fromCodePoint(code);
    return character.isWellFormed() ? character : NA;
  }),
  UNICODE: typed([toTextOrError], 1, (_, text) => text.codePointAt(0) ?? VALUE),
  CLEAN: typed([toTextOrError], 1, (_, text) => text.replace(/[^ -\uffff]/g, '')),
  ENCODEURL: typed([toTextOrError], 1, (_, text) =>
    encodeURIComponent(text.toWellFormed()).replace(/[!'()*~]/g, escaped),
  ),
};
