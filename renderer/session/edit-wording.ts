import { areaName, cellName } from '../../electron/api/grid.ts';
import type { Command } from '../../electron/api/workbook.ts';

const LONGEST_TEXT = 200;

/** Such as `B2: =A1*2`, or `clear B2:B9`. */
export function describeEdit(command: Command): string {
  const area = 'area' in command && command.area ? areaName(command.area) : '';
  const place = 'row' in command ? cellName(command.row, command.column) : area;
  if (command.type === 'enter')
    return `${place}: ${command.text.slice(0, LONGEST_TEXT)}${command.text.length > LONGEST_TEXT ? '…' : ''}`;
  const verb = command.type.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return `${'axis' in command ? verb.replace('lines', command.axis) : verb} ${place}`.trim();
}
