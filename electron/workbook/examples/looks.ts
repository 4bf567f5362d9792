/** One look for all the examples: what you may change is tinted, and what Solve changes is blue. */
import type { Style } from '../../api/formatting.ts';
import type { Author } from '../authoring.ts';

export const HEADING: Style = { bold: '1', fill: '#eef0f5', borderBottom: 'thin #c3c8d4' };
export const RIGHT: Style = { horizontal: 'right' };
export const INPUT: Style = { fill: '#fff6dd' };
export const DECISION: Style = { fill: '#e6f0fd', horizontal: 'center' };
export const RESULT: Style = { bold: '1' };
export const REMARK: Style = { color: '#646b7a' };

/** Takes rows 1 and 2. */
export function writeTitle(author: Author, title: string, remark: string): void {
  author.type('A1', title);
  author.style('A1', { bold: '1', size: '14' });
  author.type('A2', remark);
  author.style('A2', REMARK);
}
