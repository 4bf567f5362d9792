/** Says what is wrong with a formula's tokens. The parser's own errors give neither a cause nor a true place. */
import type { Token } from '@borgar/fx';

const CONSTANTS = new Set(['number', 'string']);
const VALUES = new Set([...CONSTANTS, 'bool', 'range', 'range_named']);
const NEEDS_VALUE_AFTER = /^(?:[-+*/^&=:@]|[<>]=?|<>)$/;
const MAY_START_VALUE = /^[-+@({]$/;

const isOperator = (token: Token, pattern: RegExp): boolean => token.type === 'operator' && pattern.test(token.value);
const endsValue = (token: Token): boolean => VALUES.has(token.type) || isOperator(token, /^[)}%]$/);
const startsValue = (token: Token): boolean => VALUES.has(token.type) || token.type === 'func';
const withoutSpace = (tokens: readonly Token[]): Token[] => tokens.filter(({ value }) => value.trim() !== '');

/** The parser would take `SUM(1 000)` for two arguments. */
export function missingOperator(tokens: readonly Token[]): string | undefined {
  let before: Token | undefined;
  for (const token of withoutSpace(tokens)) {
    if (before && endsValue(before) && startsValue(token)) {
      if (CONSTANTS.has(token.type)) return `an operator is missing before ${token.value}`;
      if (CONSTANTS.has(before.type)) return `an operator is missing after ${before.value}`;
    }
    before = token;
  }
  return undefined;
}

/** For tokens that the parser has refused. */
export function syntaxFault(tokens: readonly Token[]): string {
  let before: Token | undefined;
  let isInArray = false;
  for (const token of withoutSpace(tokens)) {
    const { type, value } = token;
    if (type === 'unknown') return `"${value}" is out of place`;
    if (isOperator(token, /^[{}]$/)) isInArray = value === '{';
    if (isOperator(token, /^;$/) && !isInArray) return 'it has a semicolon, and arguments are separated by commas';
    const needsValue = !before || isOperator(before, NEEDS_VALUE_AFTER);
    const isLeftBare = before && isOperator(before, /^[(,]$/) && isOperator(token, NEEDS_VALUE_AFTER);
    if ((needsValue || isLeftBare) && type === 'operator' && !MAY_START_VALUE.test(value))
      return `a value is missing before "${value}"`;
    before = token;
  }
  if (isInArray) return 'a closing brace is missing';
  return !before || isOperator(before, NEEDS_VALUE_AFTER) ? 'it ends too soon' : 'an operator or a value is missing';
}
