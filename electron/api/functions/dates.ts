import type { Descriptions } from './signature.ts';

export const DATES: Descriptions = {
  Dates: {
    'DATE(year, month, day)': 'The serial number of a date.',
    'DAY(date)': 'The day of the month.',
    'EDATE(date, months)': 'The same day some months later.',
    'EOMONTH(date, months)': 'The last day of the month, some months later.',
    'ISOWEEKNUM(date)': 'The ISO week of the year.',
    'MONTH(date)': 'The month, from 1 to 12.',
    'WEEKDAY(date, [numbering])': 'The day of the week; by default Sunday is 1.',
    'WEEKNUM(date, [week_start])': 'The week of the year.',
    'WORKDAY(start, days, [holidays])': 'The date some working days later.',
    'WORKDAY.INTL(start, days, [weekend], [holidays])': 'The date some working days later, with any weekend.',
    'YEAR(date)': 'The year.',
  },
  Times: {
    'HOUR(time)': 'The hour, from 0 to 23.',
    'MINUTE(time)': 'The minute, from 0 to 59.',
    'SECOND(time)': 'The second, from 0 to 59.',
    'TIME(hour, minute, second)': 'A time as a share of a day.',
  },
  'Between dates': {
    'DATEDIF(start, end, unit)': 'The whole years, months or days between dates, for the unit "Y", "M" or "D".',
    'DAYS(end, start)': 'The days between dates.',
    'DAYS360(start, end, [european])': 'The days between dates, if all months had 30.',
    'NETWORKDAYS(start, end, [holidays])': 'The working days from one date to another, both counted.',
    'NETWORKDAYS.INTL(start, end, [weekend], [holidays])':
      'The working days from one date to another, with any weekend.',
    'YEARFRAC(start, end, [basis])': 'The years between dates, with their fraction.',
  },
};
