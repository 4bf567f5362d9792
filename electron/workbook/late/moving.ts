/** Moves the places that a command names to where those lines are now. It goes by the names that all commands give them. */
import { height, width, type Area, type Axis } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import type { Command, SheetArea } from '../../api/workbook.ts';
import { LINE_LIMITS } from '../formula/formula.ts';
import type { Sight } from './sight.ts';

type Fields = Record<string, unknown>;

/** These write cell for cell, so their areas cannot grow or shrink. */
const RIGID: ReadonlySet<string> = new Set(['fill', 'extend', 'pasteCells', 'moveCells']);

/** The fields that hold the first and last line of a run. */
const ENDS: readonly (readonly [Axis, first: string, last: string])[] = [
  ['rows', 'top', 'bottom'],
  ['rows', 'row', 'row'],
  ['columns', 'left', 'right'],
  ['columns', 'column', 'column'],
];

function moveEnds(sight: Sight, sheet: number, axis: Axis, [first, last]: [number, number], isRigid: boolean) {
  const end = LINE_LIMITS[axis] - 1;
  if (first === 0 && last === end) return [first, last];
  const moved = sight.lines(sheet, axis, first, last);
  if (isRigid) sight.checkUnsorted(sheet, axis, moved);
  const [from, to] = [moved[0]!.position, moved.at(-1)!.position + moved.at(-1)!.count - 1];
  const remaining = moved.reduce((sum, { count }) => sum + count, 0);
  if (isRigid && (to - from !== last - first || remaining !== last - first + 1))
    throw new Refusal(`Someone else has inserted or deleted ${axis} among those cells.`);
  return [from, to];
}

function moveFields(sight: Sight, value: unknown, outerSheet: string | undefined, isRigid: boolean): unknown {
  if (Array.isArray(value)) return value.map((item) => moveFields(sight, item, outerSheet, isRigid));
  if (typeof value !== 'object' || value === null) return value;
  const fields = value as Fields;
  const sheet = typeof fields.sheet === 'string' ? fields.sheet : outerSheet;
  const moved: Fields = Object.fromEntries(
    Object.entries(fields).map(([name, inner]) => [name, moveFields(sight, inner, sheet, isRigid)]),
  );
  for (const [axis, first, last] of ENDS) {
    const [from, to] = [fields[first], fields[last]];
    if (sheet === undefined || typeof from !== 'number' || typeof to !== 'number') continue;
    [moved[first], moved[last]] = moveEnds(sight, sight.sheet(sheet), axis, [from, to], isRigid);
  }
  return moved;
}

/** All that a paste or a move covers, where the command names only its corner. */
function landing(command: Command): SheetArea | undefined {
  if (!('from' in command) || !command.from || !('area' in command.from)) return undefined;
  const { area: source } = command.from;
  const [top, left] = 'area' in command ? [command.area.top, command.area.left] : [command.row, command.column];
  const area: Area = { top, left, bottom: top + height(source) - 1, right: left + width(source) - 1 };
  return { sheet: command.sheet, area };
}

export function moveCommand(sight: Sight, command: Command): Command {
  if (command.type === 'insertLines') {
    const sheet = sight.sheet(command.sheet);
    const { index: key } = sight.seen.sheet(sheet).lines[command.axis].at(command.index);
    return { ...command, index: sight.now.sheet(sheet).lines[command.axis].locate(key).index };
  }
  const isRigid = RIGID.has(command.type);
  if (isRigid) moveFields(sight, landing(command), undefined, isRigid);
  return moveFields(sight, command, undefined, isRigid) as Command;
}
