/** Derives cells of a test sheet, and holds the result to the sheet's own recalculation. */
import { expect } from 'vitest';
import type { Decision } from '../../electron/api/optimize.ts';
import { derive } from '../../electron/optimize/derive/derive.ts';
import { isObstacle, valueAt, type Derived } from '../../electron/optimize/programme.ts';
import { resolve } from '../../electron/optimize/resolve.ts';
import type { Task } from '../../electron/optimize/task.ts';
import type { TestSheet } from '../support/sheet.ts';

export function deriveCell(book: TestSheet, cell: string, decisions: Decision[]): { task: Task; derived: Derived } {
  const { task } = resolve(book.workbook, { objective: null, decisions, constraints: [], nonNegative: false });
  const { sheet, area } = book.workbook.model.book.findRange(cell, task.variables[0]!.place)!;
  const objective = { place: { sheet, row: area.top, column: area.left }, sense: 'min' } as const;
  return { task, derived: derive(book.workbook, { ...task, objective }).objective };
}

/** `linear`, `quadratic`, or what is in the way. */
export const verdictOn = (task: Task, derived: Derived): string =>
  isObstacle(derived) ? `${task.nameOf(derived.place)} ${derived.why}` : derived.products ? 'quadratic' : 'linear';

export function expectAgreement(book: TestSheet, cell: string, task: Task, derived: Derived, point: number[]): void {
  if (isObstacle(derived)) throw new Error(verdictOn(task, derived));
  task.variables.forEach(({ place }, i) => book.set(task.nameOf(place), point[i]!));
  const actual = Number(book.value(cell));
  expect(Math.abs(valueAt(derived, Float64Array.from(point)) - actual)).toBeLessThan(1e-8 * (1 + Math.abs(actual)));
}
