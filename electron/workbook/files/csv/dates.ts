/** Dates and times as people and their programs write them. A date has all three parts: `1-2` and `MAR1` are text. */
import { dateSerial, parseTime, withTime } from '../iso-dates.ts';
import { fork, type Fork, type Reading } from './readings.ts';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

const TIME = String.raw`(?:(?:T|,? +)(?<time>\d{1,2}:.+))?$`;
const pattern = (date: string) => new RegExp(`^${date}${TIME}`, 'i');

/** The forms that can be read in only one way. Dates with dots put the day first wherever they are used. */
const CERTAIN_FORMS = [
  pattern(String.raw`(?<year>\d{4})([-/.])(?<month>\d\d?)\2(?<day>\d\d?)`),
  pattern(String.raw`(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})`),
  pattern(String.raw`(?<day>\d\d)\.(?<month>\d\d)\.(?<year>\d\d)`),
  pattern(String.raw`(?<day>\d\d?)[- /](?<month>[a-z]{3,9})[- /](?<year>\d{4}|\d\d)`),
  pattern(String.raw`(?<month>[a-z]{3,9})\.? (?<day>\d\d?),? (?<year>\d{4})`),
];

/** With dashes a short year could as well come first, and codes such as `10-11-12` are common. */
const EITHER_ORDER = pattern(String.raw`(?<first>\d\d?)([-/])(?<second>\d\d?)\2(?<year>\d{4}|(?<=/)\d\d)`);

function readParts(year = '', month = '', day = '', time?: string): Reading | undefined {
  // Excel's rule for two digits: 00 to 29 lie in this century.
  const fullYear = Number(year) + (year.length === 4 ? 0 : Number(year) < 30 ? 2000 : 1900);
  const monthNumber = Number(month) || MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
  return withTime(dateSerial(fullYear, monthNumber, Number(day)), time);
}

export function readDate(text: string): Reading | Fork | undefined {
  for (const form of CERTAIN_FORMS) {
    const parts = form.exec(text)?.groups;
    if (parts) return readParts(parts.year, parts.month, parts.day, parts.time);
  }
  const { first, second, year, time } = EITHER_ORDER.exec(text)?.groups ?? {};
  if (year === undefined) return parseTime(text);
  return fork('dateOrder', readParts(year, second, first, time), readParts(year, first, second, time));
}
