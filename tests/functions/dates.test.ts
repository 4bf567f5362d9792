/** The values are those of Microsoft's examples and rules, and of workbooks saved by Excel. */
import { describe, expect, it } from 'vitest';
import { sheet } from '../support/sheet.ts';
import { about, examples } from './examples.ts';

describe('dates', () => {
  examples({
    '=DATE(2008,1,1)': 39448,
    '=DATE(108,1,2)': 39449,
    '=DATE(2008,14,2)=DATE(2009,2,2)': true,
    '=DATE(2008,1,-15)=DATE(2007,12,16)': true,
    '=DATE(9999,12,31)': 2958465,
    '=DATE(10000,1,1)': '#NUM!',
    '=DATE(2000,1E+20,1)': '#NUM!',
    '=YEAR(39575)': 2008,
    '=MONTH("15-Apr-2011")': 4,
    '=DAY(-1)': '#NUM!',
    '=YEAR("7/5/1800")': '#VALUE!',
    '=DATEVALUE("8/22/2011")': 40777,
    '=DATEVALUE("40777")': '#VALUE!',
    '=EDATE(DATE(2011,1,15),{1,-1,2})': [40589, 40527, 40617],
    '=EDATE("2024-01-31",1)=DATE(2024,2,29)': true,
    '=EOMONTH(DATE(2011,1,1),-3)=DATE(2010,10,31)': true,
    '=WEEKDAY("2/14/2008",{1,2,3})': [5, 4, 3],
    '=WEEKDAY("2/14/2008",4)': '#NUM!',
    '=WEEKNUM("3/9/2012")': 10,
    '=WEEKNUM("3/9/2012",2)': 11,
    '=ISOWEEKNUM("3/9/2012")': 10,
    '=ISOWEEKNUM("1/1/2021")': 53,
  });
});

describe('1900, which Excel takes for a leap year', () => {
  examples({
    '=DATE(1900,{1,2,3},1)': [1, 32, 61],
    '=DAY({0,59,60,61})': [0, 28, 29, 1],
  });
});

describe('the 1904 system', () => {
  it.for([
    ['=DATE(2011,7,5)', 39267],
    ['=DATE(1903,12,31)', '#NUM!'],
    ['=YEAR(0)', 1904],
    ['=YEAR("7/5/2011")', 2011],
    ['=DATEVALUE("7/5/2011")', 39267],
    ['=WEEKDAY(0)', 6],
    ['=EOMONTH(0,1)', 59],
    ['=HOUR("3:30 PM")', 15],
    ['=TEXT(39267,"yyyy-mm-dd")', '2011-07-05'],
    ['=TEXT(-0.25,"h:mm")', '-6:00'],
  ] as const)('%s', ([formula, expected]) => {
    using s = sheet();
    s.workbook.transact((transaction) => transaction.apply({ kind: 'setDates1904', enabled: true }));
    s.set('A1', formula);
    expect(s.value('A1')).toBe(expected);
  });
});

describe('times', () => {
  examples({
    '=TIME(12,0,0)': 0.5,
    '=TIME(27,0,0)': 0.125,
    '=TIME(0,750,0)': about('0.520833'),
    '=TIME(0,-1,0)': '#NUM!',
    '=HOUR(0.75)': 18,
    '=MINUTE("12:45:00 PM")': 45,
    '=SECOND("4:48:18 PM")': 18,
    '=TIMEVALUE("2:24 AM")': about('0.1000000000'),
  });
});

describe('the time between dates', () => {
  examples({
    '=DAYS("15-MAR-2021","1-FEB-2021")': 42,
    '=DAYS360("1/1/2011","12/31/2011")': 360,
    '=DAYS360("1/1/2011","12/31/2011",TRUE)': 359,
    '=DATEDIF("1/1/2001","1/1/2003","Y")': 2,
    '=DATEDIF("6/1/2001","8/15/2002",{"D","YD"})': [440, 75],
    '=DATEDIF("1/1/2011","12/31/2011",{"m","md","ym"})': [11, 30, 11],
    '=DATEDIF(2,1,"D")': '#NUM!',
    '=DATEDIF(1,2,"W")': '#NUM!',
    '=YEARFRAC("1/1/2012","7/30/2012")': about('0.58055556'),
    '=YEARFRAC("1/1/2012","7/30/2012",1)': about('0.57650273'),
    '=YEARFRAC("1/1/2012","7/30/2012",3)': about('0.57808219'),
    '=YEARFRAC(1,2,5)': '#NUM!',
  });
});
