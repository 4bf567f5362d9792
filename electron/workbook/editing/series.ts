/** How a row or column of constants goes on. Neighbours of one kind form a series, and the rest is repeated. */
import { isDateFormat } from 'numfmt';
import { DAY_SECONDS, dateOf, dayOf, daysInMonth, timeOfDay } from '../functions/calendar.ts';
import { roundDecimal } from '../numeric/decimal.ts';
import { fromNumber } from '../values/coercion.ts';
import { epochOf } from '../values/display.ts';
import type { Scalar } from '../values/scalar.ts';

export interface Seed {
  readonly value: Scalar;
  readonly format: string | null;
}

/** The term at any place, where the seeds are at 0, 1 and so on. */
export type Series = (place: number) => Scalar;

const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const CYCLES = [WEEKDAYS, MONTHS].flatMap((names) => [names, names.map((name) => name.slice(0, 3))]);
const CYCLE_OF_NAME = new Map(CYCLES.flatMap((names) => names.map((name) => [name.toLowerCase(), names.length])));

/** The last number in a text. */
const NUMBERED = /^(?<before>.*\D|)(?<digits>\d{1,15})(?<after>\D*)$/s;
const ORDINAL = /^(?:st|nd|rd|th)\b/;
const QUARTER = /^(?:q|qtr|quarter) ?$/i;
const DAY_MS = 1000 * DAY_SECONDS;

export const wrap = (place: number, length: number): number => ((place % length) + length) % length;

/** Undefined unless the steps are all the same. A lone term steps by one. */
function stepOf(terms: readonly number[], cycle?: number): number | undefined {
  const steps = terms.slice(1).map((term, i) => (cycle ? wrap(term - terms[i]!, cycle) : term - terms[i]!));
  return steps.every((step) => step === steps[0]) ? (steps[0] ?? 1) : undefined;
}

/** The least-squares line, without the rounding noise past 15 digits. */
function trend(terms: readonly number[]): Series {
  const [first = 0] = terms;
  const step = stepOf(terms);
  if (step !== undefined && terms.every(Number.isInteger)) return (place) => fromNumber(first + step * place);
  const middle = (terms.length - 1) / 2;
  const sum = (of: (term: number, place: number) => number): number => terms.reduce((all, x, i) => all + of(x, i), 0);
  const places = 14 - Math.floor(Math.log10(terms.reduce((most, x) => Math.max(most, Math.abs(x)), 1e-290)));
  const fitted = middle === 0 ? 1 : sum((x, i) => (x - first) * (i - middle)) / sum((_, i) => (i - middle) ** 2);
  if (!Number.isFinite(fitted)) return () => fromNumber(fitted);
  // 10.2 - 10.1 is not quite 0.1, which would show after some thousands of rows.
  const tidy = roundDecimal(fitted, places, 'nearest');
  const slope = String(tidy).length < 12 ? tidy : fitted;
  const mean = first + sum((x) => x - first) / terms.length;
  return (place) => {
    const x = mean + slope * (place - middle);
    if (!Number.isFinite(x) || x === 0) return fromNumber(x);
    return roundDecimal(x, Math.min(places, 14 - Math.floor(Math.log10(Math.abs(x)))), 'nearest');
  };
}

function dates(serials: readonly number[], format: string, epoch: number): Series | undefined {
  const [first = 0] = serials;
  const code = format.replace(/"[^"]*"|\[[^\]]*\]/g, '');
  const [showsDay, showsMonth] = [/d/i.test(code), /[dy]|mmm/i.test(code)];
  const days = serials.map((serial) => dateOf(Math.floor(serial) + epoch));
  const months = days.map(({ year, month }) => 12 * year + month);
  const monthStep = serials.length === 1 && showsDay ? undefined : stepOf(months);
  const day = days.reduce((latest, date) => Math.max(latest, date.day), 0);
  const sameDay = days.every((date) => date.day === Math.min(day, daysInMonth(date.year, date.month)));
  const monthEnds = days.length > 1 && days.every((date) => date.day === daysInMonth(date.year, date.month));
  if (showsMonth && monthStep && sameDay) {
    return (place) => {
      const [year, month] = [days[0]!.year, days[0]!.month + monthStep * place];
      const date = dayOf(year, month, Math.min(monthEnds ? 31 : day, daysInMonth(year, month)));
      return fromNumber(date - epoch + timeOfDay(first));
    };
  }
  const moments = serials.map((serial) => Math.round(serial * DAY_MS));
  const step = serials.length === 1 ? DAY_MS / (showsMonth ? 1 : 24) : stepOf(moments);
  return step === undefined ? undefined : (place) => fromNumber((moments[0]! + step * place) / DAY_MS);
}

function names(texts: readonly string[]): Series | undefined {
  const [first = ''] = texts;
  const placeIn = (cycle: string[], text: string) => cycle.findIndex((x) => x.toLowerCase() === text.toLowerCase());
  const cycle = CYCLES.find((candidate) => texts.every((text) => placeIn(candidate, text) >= 0));
  if (!cycle) return undefined;
  const places = texts.map((text) => placeIn(cycle, text));
  const step = stepOf(places, cycle.length);
  const spelt = cycle.map((name) =>
    first === first.toUpperCase() ? name.toUpperCase() : first === first.toLowerCase() ? name.toLowerCase() : name,
  );
  return step === undefined ? undefined : (place) => spelt[wrap(places[0]! + step * place, cycle.length)]!;
}

const ordinalSuffix = (n: number): string =>
  (Math.floor(n / 10) % 10 !== 1 && ['st', 'nd', 'rd'][(n % 10) - 1]) || 'th';

function numbered(texts: readonly string[]): Series | undefined {
  const parts = texts.map((text) => NUMBERED.exec(text)!.groups!);
  const { before = '', digits = '', after = '' } = parts[0]!;
  const terms = parts.map((part) => Number(part.digits));
  const isQuarter = QUARTER.test(before) && terms.every((term) => term >= 1 && term <= 4);
  const step = stepOf(terms, isQuarter ? 4 : undefined);
  if (step === undefined) return undefined;
  const width = digits.startsWith('0') ? digits.length : 0;
  const isOrdinal = ORDINAL.test(after);
  return (place) => {
    const term = terms[0]! + step * place;
    const n = isQuarter ? wrap(term - 1, 4) + 1 : Math.abs(term);
    return before + String(n).padStart(width, '0') + (isOrdinal ? ordinalSuffix(n) + after.slice(2) : after);
  };
}

/** Neighbours with the same kind belong together. Undefined for what is only ever repeated. */
function kindOf({ value, format }: Seed): string | undefined {
  if (typeof value === 'number') return format !== null && isDateFormat(format) ? 'date' : 'number';
  if (typeof value !== 'string') return undefined;
  const cycle = CYCLE_OF_NAME.get(value.toLowerCase());
  if (cycle) return `name of ${cycle}`;
  const { before, after = '' } = NUMBERED.exec(value)?.groups ?? {};
  return before === undefined ? undefined : `numbered ${before}0${after.replace(ORDINAL, 'th')}`;
}

function seriesOf(kind: string, seeds: readonly Seed[], dates1904: boolean): Series | undefined {
  const values = seeds.map(({ value }) => value);
  const { format } = seeds[0]!;
  if (kind === 'number') return trend(values as number[]);
  if (kind === 'date') return dates(values as number[], format!, epochOf(format, dates1904));
  return (kind.startsWith('name') ? names : numbered)(values as string[]);
}

/** Undefined if the seeds are only repeated, as a lone number is unless `countsAlone`. */
export function continuation(seeds: readonly Seed[], countsAlone: boolean, dates1904: boolean): Series | undefined {
  const kinds = seeds.map(kindOf);
  if (seeds.length === 1 && kinds[0] === 'number' && !countsAlone) return undefined;
  const groups = Array<{ series: Series; start: number; length: number } | undefined>(seeds.length);
  for (let start = 0, end = 1; start < seeds.length; start = end++) {
    const kind = kinds[start];
    if (kind === undefined) continue;
    while (kinds[end] === kind) end++;
    const series = seriesOf(kind, seeds.slice(start, end), dates1904);
    if (series) groups.fill({ series, start, length: end - start }, start, end);
  }
  if (!groups.some(Boolean)) return undefined;
  return (place) => {
    const at = wrap(place, seeds.length);
    const group = groups[at];
    return group ? group.series(Math.floor(place / seeds.length) * group.length + at - group.start) : seeds[at]!.value;
  };
}
