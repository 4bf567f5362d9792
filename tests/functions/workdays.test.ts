import { describe, expect, it } from 'vitest';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { sheet } from '../support/sheet.ts';
import { examples } from './examples.ts';

describe("Microsoft's examples and rules", () => {
  examples(
    {
      '=NETWORKDAYS("2012-10-01","2013-03-01")': 110,
      '=NETWORKDAYS("2012-10-01","2013-03-01",A:A)': 107,
      '=NETWORKDAYS.INTL("2006-02-28","2006-01-31")': -21,
      '=NETWORKDAYS.INTL("2006-01-01","2006-02-01",7,{"2006-01-02","2006-01-16"})': 22,
      '=NETWORKDAYS.INTL("2006-01-01","2006-02-01","0010001",{"2006-01-02","2006-01-16"})': 20,
      '=NETWORKDAYS.INTL(1,99,"1111111")': 0,
      '=NETWORKDAYS.INTL(1,99,8)': '#NUM!',
      '=NETWORKDAYS.INTL(1,99,"11")': '#VALUE!',
      '=WORKDAY("2008-10-01",151)-"2009-04-30"': 0,
      '=WORKDAY.INTL("2012-01-01",90,11)': 41013,
      '=WORKDAY.INTL("2012-01-01",30,17)-"2012-02-05"': 0,
      '=WORKDAY.INTL(1,1,"1111111")': '#VALUE!',
      '=WORKDAY(10,{-20,1E9})': ['#NUM!', '#NUM!'],
    },
    { A1: '2012-11-22', A2: '2012-12-04', A4: '2013-01-21', A5: '2012-11-22' },
  );
});

it('agrees with stepping through the days one by one', () => {
  const random = new Random(7);
  const monday = 45_292;
  for (let run = 0; run < 100; run++) {
    const weekend = random.between(0, 126).toString(2).padStart(7, '0');
    const holidays = Array.from({ length: 12 }, () => monday + random.between(400, 500));
    const [start, steps] = [monday + random.between(430, 470), random.between(1, 30) * random.pick([1, -1])];
    const works = (day: number) => weekend[(day - monday) % 7] === '0' && !holidays.includes(day);
    let end = start;
    for (let left = Math.abs(steps); left > 0; left -= Number(works(end))) end += Math.sign(steps);

    const calendar = `"${weekend}",{${holidays.join()}}`;
    using s = sheet({
      A1: `=WORKDAY.INTL(${start},${steps},${calendar})`,
      A2: `=NETWORKDAYS.INTL(${start},${end},${calendar})`,
    });
    expect(s.values('A1:A2')).toEqual([end, steps + Math.sign(steps) * Number(works(start))]);
  }
});
