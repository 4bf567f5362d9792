/** Tells from a formula's text alone whether it uses something that we do not implement. */
import { tokenize, type Token } from '@borgar/fx/xlsx';
import { FUNCTIONS } from '../../electron/workbook/functions/registry.ts';
import type { Recording } from '../files/recording.ts';

const RELATIVE_CORNER = /(?:^|:)(?:[A-Z]|\d|\$[A-Z]+\d)/;

const withoutSheet = (text: string): string => text.slice(text.lastIndexOf('!') + 1);

/** A comma in brackets that belong to no function. */
function hasUnion(tokens: readonly Token[]): boolean {
  const takesCommas = [false];
  return tokens.some(({ type, value }, i) => {
    if (type !== 'operator') return false;
    if (value === '(' || value === '{') takesCommas.push(value === '{' || tokens[i - 1]?.type === 'func');
    if (value === ')' || value === '}') takesCommas.pop();
    return value === ',' && !takesCommas.at(-1);
  });
}

function featureOf({ type, value }: Token): string | undefined {
  if (type === 'func') {
    const name = value.replace(/^(?:_xl\w+\.)+/, '').toUpperCase();
    return FUNCTIONS.has(name) ? undefined : name;
  }
  if (type === 'string') return undefined;
  if (value.includes('[')) return /^'?\[\d/.test(value) ? 'other workbooks' : 'tables';
  return /^[^!]*:[^!]*!/.test(value) ? 'runs of sheets' : undefined;
}

/** Gives a function that names the first missing feature of a formula, or of a name that it uses. */
export function missingFeatureIn({ names }: Recording): (formula: string) => string | undefined {
  const definitions = Map.groupBy(names, ({ name }) => name.toLowerCase());
  const inspect = (formula: string, through: readonly string[]): string | undefined => {
    const tokens = tokenize(formula);
    for (const token of tokens) {
      const name = withoutSheet(token.value).toLowerCase();
      const meanings = token.type === 'range_named' && !through.includes(name) ? definitions.get(name) : undefined;
      const isRelative = ['range', 'range_beam'].includes(token.type) && RELATIVE_CORNER.test(name.toUpperCase());
      const feature =
        featureOf(token) ??
        (isRelative && through.length > 0 ? 'relative names' : undefined) ??
        meanings?.map((meaning) => inspect(meaning.formula, [...through, name])).find(Boolean);
      if (feature) return feature;
    }
    return hasUnion(tokens) ? 'unions' : undefined;
  };
  const known = new Map<string, string | undefined>();
  return (formula) => {
    if (!known.has(formula)) known.set(formula, inspect(formula, []));
    return known.get(formula);
  };
}
