import type { Descriptions } from './signature.ts';

export const LOOKUP: Descriptions = {
 'Lookup': {
'ADDRESS(row, column, [anchoring], [a1], [sheet])': 'The address of a cell, as text.',
'HLOOKUP(key, table, row, [sorted])': 'Finds a key in the first row, and gives a cell of its column.',
'HYPERLINK(link, [label])': 'The label of a link.',
'INDEX(array, row, [column], [area])': 'The cell, row or column at a place in a range or array.',
'LOOKUP(key, keys, [results])': 'The result beside the last of some sorted keys that is not past this one.',
'MATCH(key, keys, [order])': 'The place of a key in a row or column; order 0 wants it exactly.',
'VLOOKUP(key, table, column, [sorted])': 'Finds a key in the first column, and gives a cell of its row.',
'XLOOKUP(key, keys, results, [if_missing], [match_mode], [search_mode])': 'The result beside a key.',
'XMATCH(key, keys, [match_mode], [search_mode])': 'The place of a key in a row or column.',
}, 'Arrays': {
'CHOOSECOLS(array, column…)': 'Some columns of an array; negative places count from the right.',
'CHOOSEROWS(array, row…)': 'Some rows of an array; negative places count from the bottom.',
'DROP(array, rows, [columns])': 'An array without its first rows or columns, or its last if negative.',
'EXPAND(array, rows, [columns], [padding])': 'Pads an array to a size.',
'FILTER(array, conditions, [if_none])': 'The rows or columns whose condition is true.',
'HSTACK(array…)': 'Puts arrays side by side.',
'SEQUENCE(rows, [columns], [start], [step])': 'An array of evenly spaced numbers.',
'SORT(array, [index], [direction], [by_column])': 'Sorts rows by one of the columns; direction −1 descends.',
'SORTBY(array, keys…, [direction]…)': 'Sorts rows or columns by other arrays.',
'TAKE(array, rows, [columns])': 'The first rows or columns of an array, or the last if negative.',
'TOCOL(array, [skip], [by_column])': 'An array as one column; skip 1 drops blanks, 2 errors and 3 both.',
'TOROW(array, [skip], [by_column])': 'An array as one row; skip 1 drops blanks, 2 errors and 3 both.',
'TRANSPOSE(array)': 'Swaps rows and columns.',
'TRIMRANGE(range, [row_ends], [column_ends])': 'A range without the blank rows and columns at its edges.',
'UNIQUE(array, [by_column], [exactly_once])': 'The rows of an array without repeats.',
'VSTACK(array…)': 'Puts arrays one below another.',
'WRAPCOLS(line, length, [padding])': 'Folds a row or column into columns of a length.',
'WRAPROWS(line, length, [padding])': 'Folds a row or column into rows of a length.',
},};
