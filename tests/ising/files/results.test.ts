import { describe, expect, it } from 'vitest';
import { resultCsv, resultJson, resultRows } from '../../../electron/ising/files/results.ts';

const result = {
  summary: { objective: -2.5, sense: 'min' },
  names: ['=1+1', '007', 'a,"b"', '__proto__'],
  values: Int8Array.of(1, -1, 1, -1),
};

describe('a result', () => {
  it('is a CSV table in which no name is a formula', () => {
    expect([...resultCsv(result)].join('')).toBe(
      `variable,value\r\n'=1+1,1\r\n007,-1\r\n"a,""b""",1\r\n__proto__,-1\r\n`,
    );
  });

  it('is JSON with every name as it was', () => {
    const { assignment, ...summary } = JSON.parse([...resultJson(result)].join(''));
    expect(summary).toEqual(result.summary);
    expect(Object.entries(assignment)).toEqual([
      ['=1+1', 1],
      ['007', -1],
      ['a,"b"', 1],
      ['__proto__', -1],
    ]);
  });

  it('is rows of text and numbers, with the summary beside them even if it is the longer', () => {
    const short = { summary: { objective: 3, sense: 'max', job: '12' }, names: ['007'], values: [1] };
    expect([...resultRows(short)]).toEqual([
      ['variable', 'value', null, 'objective', 3],
      ['007', 1, null, 'sense', 'max'],
      [null, null, null, 'job', '12'],
    ]);
  });
});
