/** Numbers as people and their programs write them: `1,234.50`, `1.234,50 €`, `(17.25)`, `12 %`, `1.5E+03`. */
import { fork, type Fork, type Reading } from './readings.ts';

/** A double holds any 15 digits. A longer run of them is an identifier, whose last digits matter. */
const MAX_WHOLE_DIGITS = 15;

const DRESSED_NUMBER =
  /^(?<sign>[-+−]?)(?<before>[$€£¥₹]?)\s?(?<innerSign>[-−]?)(?<digits>[\d.,'’\s]*\d)(?<exponent>e[-+]?\d+)?\s?(?<after>[%$€£¥₹]?)(?<lastSign>-?)$/i;

/** Digits in threes, or in India's twos and then three, with one kind of mark between them. */
const grouped = (marks: string) => String.raw`[1-9]\d{0,2}([${marks}'’\s])(?:(?:\d{3}\2)*|(?:\d\d\2)+)\d{3}`;

const WITH_POINT = new RegExp(String.raw`^(0?|[1-9]\d*|${grouped(',')})(?:\.(\d+))?$`);
const WITH_COMMA = new RegExp(String.raw`^(0|[1-9]\d*|${grouped('.')})(?:,(\d+))?$`);

/** Phone numbers and network addresses, which would pass for numbers with a sign or in groups. */
const LOOKALIKES = /^\+\d{7,}$|^\+?\d+( \d+)+$|^(?:(?:1?\d?\d|2[0-4]\d|25[0-5])(?:\.|$)){4}$/;

interface Dress {
  readonly negative: boolean;
  readonly exponent: number;
  readonly before: string;
  readonly after: string;
}

function formatOf({ before, after }: Dress, isGrouped: boolean, decimals: number): string | undefined {
  const fraction = decimals > 0 ? `.${'0'.repeat(decimals)}` : '';
  if (after === '%') return `0${fraction}%`;
  if (before) return `"${before}"#,##0${fraction}`;
  if (after) return `#,##0${fraction} "${after}"`;
  return isGrouped ? `#,##0${fraction}` : undefined;
}

function readDigits(digits: string, pattern: RegExp, dress: Dress): Reading | undefined {
  const [, written, groupMark, fraction = ''] = pattern.exec(digits) ?? [];
  if (written === undefined) return undefined;
  const whole = groupMark === undefined ? written : written.replaceAll(groupMark, '');
  if (whole === digits && whole.length > MAX_WHOLE_DIGITS) return undefined;

  // Moving the exponent keeps 7.1% exactly 0.071, which dividing by 100 would not.
  const size = Number(`${whole}.${fraction}e${dress.exponent - (dress.after === '%' ? 2 : 0)}`);
  if (!Number.isFinite(size) || (size === 0 && /[1-9]/.test(digits))) return undefined;
  return { value: dress.negative ? 0 - size : size, format: formatOf(dress, groupMark !== undefined, fraction.length) };
}

export function readNumber(text: string): Reading | Fork | undefined {
  const bracketed = text.startsWith('(') && text.endsWith(')');
  const parts = DRESSED_NUMBER.exec(bracketed ? text.slice(1, -1) : text)?.groups;
  if (!parts || LOOKALIKES.test(text)) return undefined;
  const { sign = '', before = '', innerSign = '', digits = '', exponent = 'e0', after = '', lastSign = '' } = parts;
  const signs = sign + innerSign + lastSign + (bracketed ? '-' : '');
  // A dash and a space begin an item in a list.
  if (signs.length > 1 || (before && after) || /^[-+−]\s/.test(text)) return undefined;

  const dress = { negative: signs !== '' && signs !== '+', exponent: Number(exponent.slice(1)), before, after };
  const withPoint = readDigits(digits, WITH_POINT, dress);
  if (!/[.,]/.test(digits)) return withPoint;
  // Nobody groups the digits before an exponent.
  const isExponential = parts.exponent !== undefined;
  const withComma = isExponential && digits.includes('.') ? undefined : readDigits(digits, WITH_COMMA, dress);
  return fork('decimalMark', isExponential && digits.includes(',') ? undefined : withPoint, withComma);
}
