/** Worksheet functions of single values, made of the calls of native/sheet/semantics/library.hpp. */
import { epochOf } from '../functions/calendar.ts';
import { Rounding, Type, type LibraryFunction, type Op } from './bytecode.ts';
import type { Compiler, Emit } from './compiler.ts';
import { REASONS, demand } from './obstacles.ts';

/** Emits code that leaves one value on the stack. */
type Term = Emit;

const constant =
  (value: number): Term =>
  ({ out }) =>
    out.constant(value);

/** The argument at a place, or what it is when left out. */
const argument =
  (place: number, ifAbsent = 0): Term =>
  (compiler, operands) =>
    place < operands.length ? compiler.value(operands[place]) : compiler.out.constant(ifAbsent);

/** For the functions that take an empty argument as left out. */
const optional =
  (place: number, ifAbsent: number): Term =>
  (compiler, operands) =>
    argument(place, ifAbsent)(compiler, operands[place]?.type === 'missing' ? [] : operands);

const applying =
  (terms: readonly Term[], finish: (compiler: Compiler) => void): Term =>
  (compiler, operands) => {
    for (const term of terms) term(compiler, operands);
    finish(compiler);
  };

const op = (name: Op, ...terms: Term[]): Term => applying(terms, ({ out }) => out.emit(name, terms.length));
const call = (name: LibraryFunction, terms: readonly Term[], variant = 0): Term =>
  applying(terms, ({ out }) => out.call(name, terms.length, variant));

/** A required argument of a function from the Analysis ToolPak, which may not be empty or a boolean. */
const strict =
  (place: number): Term =>
  (compiler, operands) => {
    demand(operands[place]!.type !== 'missing', REASONS.emptyArgument);
    call('NotBoolean', [argument(place)])(compiler, operands);
  };

const [first, second, third, fourth, fifth, sixth] = [
  argument(0),
  argument(1),
  argument(2),
  argument(3),
  argument(4),
  argument(5),
];
const [zero, one] = [constant(0), constant(1)];
const flag = (term: Term): Term => op('If', term, one, zero);

const epoch: Term = ({ out }) => out.constant(epochOf);
const moment = (term: Term): Term => call('Moment', [term, epoch]);
const serial = (day: Term): Term => call('Serial', [day, epoch]);
const timePart = (unit: number, count: number): Term =>
  op('Mod', op('Int', op('Divide', call('Seconds', [moment(first)]), constant(unit))), constant(count));

const signless = (rounding: number): Term => call('SignlessMultiple', [first, optional(1, 1), third], rounding);
const [sine, cosine] = [call('Sine', [first], 0), call('Sine', [first], 1)];
const normalScore = call('NormalInverse', [first, zero, one]);
const ANNUITY = [first, second, third, fourth, fifth];

export const LIBRARY_CALLS: ReadonlyMap<string, Emit> = new Map(
  Object.entries<Emit>({
    ISBLANK: call('Is', [first], Type.Blank),
    ISERR: call('Is', [first], Type.OtherError),
    ISERROR: call('Is', [first], Type.OtherError | Type.NotAvailable),
    ISLOGICAL: call('Is', [first], Type.Boolean),
    ISNA: call('Is', [first], Type.NotAvailable),
    ISNONTEXT: op('Not', call('Is', [first], Type.Text)),
    ISNUMBER: call('Is', [first], Type.Number),
    ISTEXT: call('Is', [first], Type.Text),
    ISEVEN: op('Not', call('IsOdd', [strict(0)])),
    ISODD: call('IsOdd', [strict(0)]),

    SIGN: call('Sign', [first]),
    LOG: call('Logarithm', [first, argument(1, 10)]),
    LOG10: call('Logarithm', [first, constant(10)]),
    QUOTIENT: call('Truncate', [op('Divide', strict(0), strict(1))]),
    TRUNC: call('CutDecimal', [first, second], Rounding.Down),
    ROUNDDOWN: call('CutDecimal', [first, second], Rounding.Down),
    ROUNDUP: call('CutDecimal', [first, second], Rounding.Up),
    FLOOR: call('Multiple', [first, second], Rounding.Down),
    CEILING: call('Multiple', [first, second], Rounding.Up),
    MROUND: call('Multiple', [strict(0), strict(1)], Rounding.Nearest),
    'FLOOR.MATH': signless(Rounding.Down),
    'FLOOR.PRECISE': signless(Rounding.Down),
    'CEILING.MATH': signless(Rounding.Up),
    'CEILING.PRECISE': signless(Rounding.Up),
    'ISO.CEILING': signless(Rounding.Up),

    SIN: sine,
    COS: cosine,
    TAN: op('Divide', sine, cosine),
    ASIN: call('AngleOfSide', [first], 0),
    ACOS: call('AngleOfSide', [first], 1),
    ATAN: call('Angle', [one, first]),
    ATAN2: call('Angle', [first, second]),
    DEGREES: op('Multiply', first, constant(180 / Math.PI)),
    RADIANS: op('Multiply', first, constant(Math.PI / 180)),

    DATE: serial(call('Day', [first, second, third])),
    YEAR: call('DatePart', [moment(first)], 0),
    MONTH: call('DatePart', [moment(first)], 1),
    DAY: call('DatePart', [moment(first)], 2),
    EDATE: serial(call('MonthsLater', [moment(strict(0)), strict(1)], 0)),
    EOMONTH: serial(call('MonthsLater', [moment(strict(0)), strict(1)], 1)),
    WEEKDAY: call('Weekday', [moment(first), argument(1, 1)]),
    WEEKNUM: call('WeekNumber', [moment(strict(0)), call('NotBoolean', [optional(1, 1)])]),
    ISOWEEKNUM: call('IsoWeek', [moment(first)]),
    DAYS: op('Subtract', op('Int', moment(first)), op('Int', moment(second))),
    DAYS360: call('Days360', [moment(first), moment(second), flag(third)]),
    YEARFRAC: call('YearFraction', [moment(strict(0)), moment(strict(1)), call('NotBoolean', [third])]),
    TIME: call('Time', [first, second, third]),
    HOUR: timePart(3600, 24),
    MINUTE: timePart(60, 60),
    SECOND: timePart(1, 60),

    'NORM.INV': call('NormalInverse', [first, second, third]),
    'NORM.S.INV': normalScore,
    'LOGNORM.INV': call('LogNormal', [normalScore, second, third]),
    'NORM.DIST': call('Normal', [first, second, call('Positive', [third]), flag(fourth)]),
    'NORM.S.DIST': call('Normal', [first, zero, one, flag(second)]),
    NORMSDIST: call('Normal', [first, zero, one, one]),

    PMT: call('Payment', ANNUITY),
    FV: call('FutureValue', ANNUITY),
    PV: call('PresentValue', ANNUITY),
    NPER: call('PeriodCount', ANNUITY),
    IPMT: call('PaymentShare', [...ANNUITY, sixth], 0),
    PPMT: call('PaymentShare', [...ANNUITY, sixth], 1),
    RATE: call('Rate', [...ANNUITY, argument(5, 0.1)]),
  }),
);

/** Of RANDBETWEEN, whose third operand is the number drawn. */
export const wholeBetween = (draw: Term): Term => call('WholeBetween', [strict(0), strict(1), draw]);
