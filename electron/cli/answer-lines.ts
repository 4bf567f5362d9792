/** The answer of `optimize`, for a person to read. */
import type { Answer } from '../api/optimize-job.ts';
import { violationInWords } from '../optimize/answer.ts';
import { counted } from '../platform/file-faults.ts';
import { printable } from './output.ts';

const MAX_LISTED_VIOLATIONS = 20;

export function answerLines({ verdict, reason, cells, violations, violationCount }: Answer): string[] {
  const listed = violations.slice(0, MAX_LISTED_VIOLATIONS).map((violation) => `${violationInWords(violation)}.`);
  const values = Object.entries(cells).map(([name, value]) => `${name.padEnd(13)} ${value}`);
  const more = violationCount - listed.length;
  const details = [...values, ...listed, ...(more > 0 ? [`And ${counted(more)} more.`] : [])];
  return ['', reason, verdict, ...(details.length > 0 ? ['', ...details] : [])].map(printable);
}
