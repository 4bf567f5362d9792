/**
 * Spreadsheets run a CSV field that starts like a formula. An apostrophe before it stops them, and our reader takes it
 * off again. Text that already has apostrophes before such a start gets one more, so that every text comes back.
 */

const STARTS_LIKE_FORMULA = /^'*(?:\s*[-=+@]|[\t\r])/;

export const guarded = (text: string): string => (STARTS_LIKE_FORMULA.test(text) ? `'${text}` : text);

export const unguarded = (text: string): string =>
  text.startsWith("'") && STARTS_LIKE_FORMULA.test(text) ? text.slice(1) : text;
