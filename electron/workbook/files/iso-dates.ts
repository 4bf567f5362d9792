/** Calendar dates and clock times, to and from a workbook's serial numbers. No time zone is involved. */

const DAY_MS = 86_400_000;
const EPOCH_1900 = Date.UTC(1899, 11, 30);
const DAYS_FROM_1900_TO_1904 = 1462;

/** Excel counts a 29 February 1900 that never was, so the days before it lie one lower. */
const PHANTOM_LEAP_DAY = 60;
const AFTER_YEAR_9999 = 2_958_466;

export interface FormattedNumber {
  readonly value: number;
  readonly format: string;
}

/** The serial number of a date in the 1900 system, or undefined when there is no such date in it. */
export function dateSerial(year: number, month: number, day: number): number | undefined {
  if (year < 1900 || month < 1 || month > 12 || day < 1) return undefined;
  const time = Date.UTC(year, month - 1, day);
  if (time >= Date.UTC(year, month, 1)) return undefined;
  const days = (time - EPOCH_1900) / DAY_MS;
  return days <= PHANTOM_LEAP_DAY ? days - 1 : days;
}

const CLOCK = /^(\d{1,2}):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?(?:\s?([AP])M|Z| UTC|\+00(?::?00)?)?$/i;

/** Reads `14:30`, `2:30:15 PM` or `14:30:15.250Z` as a fraction of a day. */
export function parseTime(text: string): FormattedNumber | undefined {
  const [, hourText, minutes, seconds, half] = CLOCK.exec(text) ?? [];
  if (hourText === undefined || Number(hourText) > (half ? 12 : 23)) return undefined;
  const hours = half ? (Number(hourText) % 12) + (half.toUpperCase() === 'P' ? 12 : 0) : Number(hourText);
  return {
    value: (hours * 3600 + Number(minutes) * 60 + Number(seconds?.replace(',', '.') ?? 0)) / 86_400,
    format: seconds === undefined ? 'hh:mm' : seconds.length > 2 ? 'hh:mm:ss.000' : 'hh:mm:ss',
  };
}

/** A date with the time of day, if any, that was written after it. */
export function withTime(serial: number | undefined, timeText: string | undefined): FormattedNumber | undefined {
  if (serial === undefined) return undefined;
  if (timeText === undefined) return { value: serial, format: 'yyyy-mm-dd' };
  const time = parseTime(timeText);
  return time && { value: serial + time.value, format: `yyyy-mm-dd ${time.format}` };
}

/** Reads an ISO 8601 date, time, or both. */
export function parseIso(text: string, dates1904: boolean): FormattedNumber | undefined {
  const [, year, month, day, time] = /^(\d{4})-(\d\d)-(\d\d)(?:T(.+)|Z)?$/.exec(text) ?? [];
  if (year === undefined) return parseTime(text.replace(/^T/, ''));
  // This is how a bare time of day is given a date.
  if (/^1899-12-3[01]/.test(text)) return parseTime(time ?? '00:00');
  const serial = dateSerial(Number(year), Number(month), Number(day));
  return withTime(serial !== undefined && dates1904 ? serial - DAYS_FROM_1900_TO_1904 : serial, time);
}

/** `14:30:00`, with milliseconds where there are any. */
const clockText = (ms: number): string => new Date(ms).toISOString().slice(11, ms % 1000 === 0 ? 19 : 23);

/** A fraction of a day as a time, or undefined when it is not one. */
export function formatIsoTime(serial: number): string | undefined {
  const ms = Math.round(serial * DAY_MS);
  return serial >= 0 && ms < DAY_MS ? clockText(ms) : undefined;
}

/** A serial number as a date, with its time unless that is midnight. Undefined when the calendar has no such day. */
export function formatIsoDate(serial: number, dates1904: boolean): string | undefined {
  const ms = Math.round(serial * DAY_MS);
  const day = Math.floor(ms / DAY_MS) + (dates1904 ? DAYS_FROM_1900_TO_1904 : 0);
  if (serial < 0 || day < 1 || day === PHANTOM_LEAP_DAY || day >= AFTER_YEAR_9999) return undefined;
  const date = new Date(EPOCH_1900 + (day < PHANTOM_LEAP_DAY ? day + 1 : day) * DAY_MS).toISOString().slice(0, 10);
  return ms % DAY_MS === 0 ? date : `${date} ${clockText(ms % DAY_MS)}`;
}
