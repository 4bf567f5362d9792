import type { Descriptions } from './signature.ts';

export const LANGUAGE: Descriptions = {
  Logic: {
    'AND(condition…)': 'Whether every condition is true.',
    'CHOOSE(index, value…)': 'The value at a place in a list.',
    'FALSE()': 'The value FALSE.',
    'IF(condition, if_true, [if_false])': 'One of two values, by a condition.',
    'IFERROR(value, if_error)': 'A value, or another if it is an error.',
    'IFNA(value, if_na)': 'A value, or another if it is #N/A.',
    'IFS(condition…, value…)': 'The value that goes with the first true condition.',
    'NOT(condition)': 'The opposite of a condition.',
    'OR(condition…)': 'Whether any condition is true.',
    'SWITCH(subject, case…, value…, [otherwise])': 'The value that goes with the first case equal to the subject.',
    'TRUE()': 'The value TRUE.',
    'XOR(condition…)': 'Whether an odd number of conditions are true.',
  },
  References: {
    'COLUMN([reference])': 'The number of a column.',
    'COLUMNS(array)': 'How many columns there are.',
    'OFFSET(reference, rows, columns, [height], [width])': 'The range at a distance from another.',
    'ROW([reference])': 'The number of a row.',
    'ROWS(array)': 'How many rows there are.',
  },
  Information: {
    'ISBLANK(value)': 'Whether a cell is empty.',
    'ISERR(value)': 'Whether a value is an error other than #N/A.',
    'ISERROR(value)': 'Whether a value is an error.',
    'ISEVEN(number)': 'Whether the whole part of a number is even.',
    'ISLOGICAL(value)': 'Whether a value is TRUE or FALSE.',
    'ISNA(value)': 'Whether a value is #N/A.',
    'ISNONTEXT(value)': 'Whether a value is anything but text.',
    'ISNUMBER(value)': 'Whether a value is a number.',
    'ISODD(number)': 'Whether the whole part of a number is odd.',
    'ISTEXT(value)': 'Whether a value is text.',
    'NA()': 'The error #N/A.',
  },
};
