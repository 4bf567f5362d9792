/** What takes the place of a function that has met a value which depends on a decision. */
import { literal, type Expression } from '../../workbook/formula/expression.ts';
import { isTable, valuesIn } from '../../workbook/functions/arguments.ts';
import { overRanges } from '../../workbook/functions/aggregate.ts';
import { define, type Family, type FunctionDefinition } from '../../workbook/functions/definition.ts';
import { mapValues } from '../../workbook/functions/readers.ts';
import { FUNCTIONS } from '../../workbook/functions/registry.ts';
import { Matrix, isGrid, type Range } from '../../workbook/reference/grid.ts';
import type { Scope } from '../../workbook/reference/scope.ts';
import { operandOf } from '../../workbook/reference/terms.ts';
import { toNumber } from '../../workbook/values/coercion.ts';
import { DIV0, isError, type Scalar } from '../../workbook/values/scalar.ts';
import { amountOf, eachElement, type Algebra } from './algebra.ts';
import { conditionals } from './conditional.ts';
import { PATCHY, isStuck, isSymbolic, isVarying, stuckIn } from './symbols.ts';
import { entriesIn, totals } from './totals.ts';

/** By name, the places of the amounts of money. The result is a weighted sum of them. */
const AMOUNTS = { PMT: [2, 3], PV: [2, 3], FV: [2, 3], IPMT: [3, 4], PPMT: [3, 4], SLN: [0, 1], SYD: [0, 1] };

const inReference = (name: string, scope: Scope, operands: readonly Expression[]): Scalar =>
  scope.first(operandOf(FUNCTIONS.get(name)!.call(operands, scope)));

const ofValues = (body: (scope: Scope, values: Scalar[]) => Scalar): FunctionDefinition =>
  define({ parameters: ['value'], repeats: 1 }, (scope, ...values) =>
    body(
      scope,
      values.map((value) => value ?? null),
    ),
  );

/** A value that varies is never an error. */
const catcher = (name: string): FunctionDefinition => ({
  ...FUNCTIONS.get(name)!,
  call([tried, fallback], scope) {
    const value = scope.value(scope.evaluate(tried!));
    if (!isGrid(value)) return isSymbolic(value) ? value : FUNCTIONS.get(name)!.call([tried!, fallback!], scope);
    return eachElement([value, scope.value(scope.evaluate(fallback!))], (pair) =>
      isSymbolic(pair[0]) ? pair[0] : inReference(name, scope, pair.map(literal)),
    );
  },
});

/** For a function that asks only what kind of value it has. */
const ofKind = (name: string): FunctionDefinition =>
  ofValues((scope, [value = null]) => {
    if (!isVarying(value)) return isStuck(value) ? value : inReference(name, scope, [literal(value)]);
    return value.isOfOneType ? inReference(name, scope, [literal(value.kind === 'boolean' ? false : 0)]) : PATCHY;
  });

/** For a function of ranges that is of use on binary cells alone. */
const byCases = (algebra: Algebra, name: string): FunctionDefinition =>
  overRanges((scope, operands) => {
    const lists = operands.map((operand) => [...valuesIn(scope, operand, () => false)]);
    const outcome = (known: Scalar[]): Scalar => {
      const given = lists.map(({ length }, i): Expression => {
        const values = known.splice(0, length);
        return isTable(operands[i]) ? { type: 'array', rows: [values] } : literal(values[0]!);
      });
      return inReference(name, scope, given);
    };
    return algebra.byCases(lists.flat(), outcome, stuckIn(name));
  });

/** The weight of each amount is what the reference gives for one unit of it. */
const ofAmounts = (algebra: Algebra, name: string, places: readonly number[]): FunctionDefinition =>
  ofValues((scope, values) => {
    if (values.some((value, place) => isSymbolic(value) && !places.includes(place)))
      return values.find(isStuck) ?? stuckIn(name);
    const total = algebra.total();
    for (const unit of places.filter((place) => place < values.length)) {
      const given = values.map((value, place) => literal(places.includes(place) ? Number(place === unit) : value));
      total.add(algebra.times(values[unit]!, inReference(name, scope, given)));
    }
    return total.result();
  });

const presentValue = (algebra: Algebra): FunctionDefinition =>
  define({ parameters: ['value', 'list'], repeats: 1 }, (scope, given = null, ...operands) => {
    const rate = toNumber(given);
    if (isError(rate)) return isVarying(rate) ? stuckIn('NPV') : rate;
    if (rate === -1) return DIV0;
    return entriesIn(scope, operands)
      .reduce((total, flow, i) => total.add(flow, (1 + rate) ** -(i + 1)), algebra.total())
      .result();
  });

const named = (names: string[], rule: (name: string) => FunctionDefinition): Family =>
  Object.fromEntries(names.map((name) => [name, rule(name)]));

export function rulesFor(
  algebra: Algebra,
  holdsSymbol: (range: Range) => boolean,
): Map<FunctionDefinition, FunctionDefinition> {
  const rules: Family = {
    ...totals(algebra),
    ...conditionals(algebra, holdsSymbol),
    ...named(['IFERROR', 'IFNA'], catcher),
    ...named(['ISBLANK', 'ISERR', 'ISERROR', 'ISLOGICAL', 'ISNA', 'ISNONTEXT', 'ISNUMBER', 'ISTEXT'], ofKind),
    ...named(['AND', 'OR', 'XOR', 'MAX', 'MIN'], (name) => byCases(algebra, name)),
    ...mapValues(AMOUNTS, (places, name) => ofAmounts(algebra, name, places)),
    NPV: presentValue(algebra),
    POWER: ofValues((_, [base = null, exponent = null]) => algebra.binary('^', base, exponent)),
    N: define({ parameters: ['range'] }, (scope, operand = null) =>
      eachElement([operand instanceof Matrix ? operand : scope.first(operand)], ([value = null]) =>
        typeof value === 'string' ? 0 : amountOf(value),
      ),
    ),
  };
  return new Map(Object.entries(rules).map(([name, rule]) => [FUNCTIONS.get(name)!, rule]));
}
