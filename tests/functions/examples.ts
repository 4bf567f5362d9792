/** Tests written as a formula and what it must give. */
import { expect, it } from 'vitest';
import { sheet } from '../support/sheet.ts';

type Result = number | string | boolean;
type Cells = Parameters<typeof sheet>[0];

/** A number as a manual prints it, which holds to its last decimal place. */
class Printed {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export const about = (text: string): Printed => new Printed(text);

/** Each formula is typed beside `cells`. An error is given as its code, and an array column after column. */
export function examples(cases: Record<string, Result | Printed | Result[]>, cells: Cells = {}): void {
  it.for(Object.entries(cases))('%s', ([formula, expected]) => {
    using s = sheet({ ...cells, Z1: formula });
    if (expected instanceof Printed) {
      expect(s.value('Z1')).toBeCloseTo(Number(expected.text), expected.text.split('.')[1]?.length ?? 0);
    } else {
      expect(s.values('Z1:AD9').filter((value) => value !== null)).toEqual([expected].flat());
    }
  });
}
