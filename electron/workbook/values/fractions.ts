/** Fractions in number formats, where Excel allows text between any two parts, and drops or blanks it with them. */
import { dec2frac, type tokenize } from 'numfmt';

export type Token = ReturnType<typeof tokenize>[number];

/** Past this a number has no fraction left, and would be written with an exponent. */
const LARGEST = 1e15;
const LONGEST_DENOMINATOR = 7;
const LITERALS = ['CHAR', 'ESCAPED', 'STRING', 'SPACE', 'SKIP', 'MINUS', 'PLUS', 'PAREN'];
const PADDING: Partial<Record<string, string>> = { '0': '0', '?': ' ', '#': '' };

/** Of a section whose tokens are one letter each: a digit's own sign, / for the slash, t for text, and x for others. */
const LAYOUT = /^([tx]*)(?:([#?0](?:[#?0t]*[#?0])?)(t+))?([#?0]+)(t*\/t*)([#?0]+|[1-9]\d*)([tx]*)$/;

export const isPlaceholder = ({ type }: Token): boolean => ['HASH', 'QMARK', 'ZERO'].includes(type);

function letterOf(token: Token): string {
  if (isPlaceholder(token) || ['DIGIT', 'SLASH', 'PERCENT', 'POINT', 'GROUP'].includes(token.type))
    return token.raw[0]!;
  return LITERALS.includes(token.type) ? 't' : 'x';
}

const textOf = (tokens: readonly Token[]): string =>
  tokens.map(({ type, value }) => (type === 'SKIP' ? ' ' : value)).join('');

export const codeOf = (tokens: readonly Token[]): string => tokens.map(({ raw }) => raw).join('');

/** Fills the placeholders from the right. The first takes all the digits that are left over. */
function filled(tokens: readonly Token[], digits: string): string {
  let end = digits.length;
  const first = tokens.findIndex(isPlaceholder);
  return tokens.reduceRight((text, token, i) => {
    if (!isPlaceholder(token)) return textOf([token]) + text;
    return (end > 0 ? digits.slice(i === first ? 0 : end - 1, end--) : PADDING[token.raw]!) + text;
  }, '');
}

/** The section with its fraction of `size` written out as text, or undefined if it has none. */
export function withFractionWritten(section: readonly Token[], size: number): string | undefined {
  const parts = size < LARGEST ? LAYOUT.exec(section.map(letterOf).join('')) : null;
  if (!parts) return undefined;
  let at = 0;
  const next = (place: number): Token[] => section.slice(at, (at += parts[place]?.length ?? 0));
  const [before, integer, gap, upper, bar, lower, after] = [
    next(1),
    next(2),
    next(3),
    next(4),
    next(5),
    next(6),
    next(7),
  ];
  const has = (sign: string, ...groups: Token[][]): boolean =>
    groups.flat().some((token) => isPlaceholder(token) && token.raw === sign);

  const isFixed = !isPlaceholder(lower[0]!);
  const denominator = isFixed
    ? Number(codeOf(lower))
    : dec2frac(size % 1, LONGEST_DENOMINATOR, Math.min(lower.length, LONGEST_DENOMINATOR))[1];
  const share = Math.round((size % 1) * denominator);
  const whole = integer.length > 0 ? Math.floor(size) + Math.floor(share / denominator) : 0;
  const numerator = share + (Math.floor(size) - whole) * denominator;
  const below = has('0', lower)
    ? String(denominator).padStart(lower.length, '0')
    : String(denominator).padEnd(has('?', lower) ? lower.length : 0);
  const fraction = filled(upper, String(numerator)) + textOf(bar) + below;

  let text: string;
  if (integer.length > 0 && numerator === 0 && !has('0', upper)) {
    text =
      filled(integer, String(whole)) +
      (has('?', integer, upper, lower) ? ' '.repeat(textOf(gap).length + fraction.length) : '');
  } else {
    const showsWhole = whole > 0 || has('0', integer) || (numerator === 0 && has('?', integer));
    const space = showsWhole ? textOf(gap) : ' '.repeat(has('?', integer, upper) ? textOf(gap).length : 0);
    text = filled(integer, showsWhole ? String(whole) : '') + space + fraction;
  }
  return codeOf(before) + text.replace(/[^]/g, '\\$&') + codeOf(after);
}
