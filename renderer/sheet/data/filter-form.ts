/** Between a filter's condition and the fields in which it is chosen. */
import type { Condition, FilterValues, Test } from '../../../electron/api/data.ts';

export const OPERATORS = {
  '=': 'Equals',
  '<>': 'Does not equal',
  '>': 'Greater than',
  '>=': 'Greater than or equal to',
  '<': 'Less than',
  '<=': 'Less than or equal to',
  contains: 'Contains',
  lacks: 'Does not contain',
  begins: 'Begins with',
  ends: 'Ends with',
} satisfies Record<Test['operator'], string>;

export const RULES = {
  values: 'Values in a list',
  ...OPERATORS,
  blank: 'Blank',
  filled: 'Not blank',
  highest: 'Highest',
  lowest: 'Lowest',
  above: 'Above average',
  below: 'Below average',
};

export interface FilterForm {
  rule: keyof typeof RULES;
  text: string;
  join: 'and' | 'or';
  /** It counts only if it has a text. */
  second: Test;
  count: string;
  unit: 'items' | 'percent';
}

export const isOperator = (rule: string): rule is Test['operator'] => rule in OPERATORS;

export function formOf(condition: Condition | null): FilterForm {
  const second: Test = { operator: '<=', text: '' };
  const form: FilterForm = { rule: 'values', text: '', join: 'and', second, count: '10', unit: 'items' };
  if (condition?.kind === 'average') return { ...form, rule: condition.above ? 'above' : 'below' };
  if (condition?.kind === 'top') {
    const { count, lowest, percent } = condition;
    return { ...form, rule: lowest ? 'lowest' : 'highest', count: String(count), unit: percent ? 'percent' : 'items' };
  }
  if (condition?.kind !== 'tests') return form;
  const [{ operator, text }, other] = condition.tests as [Test, Test?];
  if (!other && text === '' && (operator === '=' || operator === '<>'))
    return { ...form, rule: operator === '=' ? 'blank' : 'filled' };
  return { ...form, rule: operator, text, join: other && !condition.needsAll ? 'or' : 'and', second: other ?? second };
}

const testing = (...tests: Test[]): Condition & { kind: 'tests' } => ({ kind: 'tests', tests, needsAll: true });

/** Undefined while the fields do not make one. */
export function conditionOf({ rule, text, join, second, count, unit }: FilterForm): Condition | undefined {
  if (rule === 'blank' || rule === 'filled') return testing({ operator: rule === 'blank' ? '=' : '<>', text: '' });
  if (rule === 'above' || rule === 'below') return { kind: 'average', above: rule === 'above' };
  if (rule === 'highest' || rule === 'lowest') {
    const number = Number(count);
    const isValid = Number.isFinite(number) && number > 0;
    return isValid ? { kind: 'top', count: number, lowest: rule === 'lowest', percent: unit === 'percent' } : undefined;
  }
  if (rule === 'values' || text === '') return undefined;
  const first = { operator: rule, text };
  return second.text === '' ? testing(first) : { ...testing(first, { ...second }), needsAll: join === 'and' };
}

export interface Ticks {
  /** What Select All last did. */
  readonly all: boolean | undefined;
  /** What has been done to single values since. */
  readonly changed: ReadonlyMap<string, boolean>;
}

export const UNTOUCHED: Ticks = { all: undefined, changed: new Map() };

/** What a search finds starts out ticked. */
export const isTicked = ({ all, changed }: Ticks, search: string, value: FilterValues['values'][number]): boolean =>
  changed.get(value.text) ?? all ?? (search !== '' || value.passes);

/** Null lets everything through, and undefined nothing. */
export function conditionOfTicks(listed: FilterValues, ticks: Ticks, search: string): Condition | null | undefined {
  const { condition, values, isComplete } = listed;
  const textsWhere = (ticked: boolean): string[] =>
    values.filter((value) => isTicked(ticks, search, value) === ticked).map(({ text }) => text);
  if (!isComplete && search !== '' && textsWhere(false).length === 0)
    return testing({ operator: 'contains', text: search });

  // The values that are not listed stay as they were, unless Select All has spoken for them.
  const hasOthers = !isComplete && search === '';
  const held = hasOthers && ticks.all === undefined && condition?.kind === 'values' ? condition : undefined;
  const except = search === '' && (isComplete ? textsWhere(false).length === 0 : (ticks.all ?? held?.except ?? true));
  const shown = new Set(values.map(({ text }) => text));
  const texts = [...textsWhere(!except), ...(held?.texts.filter((text) => !shown.has(text)) ?? [])];
  if (texts.length === 0) return except ? null : undefined;
  return { kind: 'values', texts, except };
}
