import { expect, it } from 'vitest';
import { LinkList } from '../../electron/workbook/document/link-list.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';

it('gives back the links of any stretch of time, deflated or not', () => {
  const random = new Random(7);
  const list = new LinkList();
  const links: [number, number, number][] = [];
  for (let time = 2 ** 40; links.length < 4000; time += random.between(0, 1)) {
    links.push([time, random.between(0, 20), random.between(1, time - 1)]);
    list.push(...links.at(-1)!);
  }
  expect(list.between(0)).toEqual(links.flat());
  for (let trial = 0; trial < 100; trial++) {
    const after = random.pick(links)[0] - 1;
    const last = after + random.pick([0, 1, 40, 900]);
    expect(list.between(after, last)).toEqual(links.filter(([time]) => time > after && time <= last).flat());
  }
});
