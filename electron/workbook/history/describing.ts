/** Puts into words the differences that are not of cells. */
import type { Difference } from '../../api/checkpoints.ts';
import { MAX_ROWS, areaName, columnName, height, width, type Area, type Axis } from '../../api/grid.ts';
import type { FormatAspect } from '../document/aspects.ts';
import type { Change, Lines } from '../document/changes.ts';
import { isDefining, readKey, type DefiningChange } from '../document/definitions.ts';
import type { Document } from '../document/document.ts';
import { projectName } from '../document/reading.ts';
import { projectRegion } from '../document/regions.ts';
import { projectTable } from '../document/tables.ts';
import { formulaText } from '../inspection.ts';
import { isInBoth, type Matched, type Pair } from './pairing.ts';
import { heldUnder, holdTheSame, settingsSince } from './settings.ts';

export const changeOf = (before: string, after: string): Difference['change'] =>
  before === after || (before && after) ? 'changed' : after ? 'added' : 'removed';

/** `borderTop` becomes "Border top". */
const inWords = (name: string): string =>
  name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/^./, (first) => first.toUpperCase());

export function formatText(aspect: FormatAspect, value: string | null): string {
  if (value === null) return '';
  return value === '1' && aspect !== 'indent' ? inWords(aspect) : `${inWords(aspect)}: ${value}`;
}

function linesName(axis: Axis, first: number, count: number): string {
  const [from, to] = [first, first + count - 1].map((line) => (axis === 'rows' ? line + 1 : columnName(line)));
  return count === 1 ? `${inWords(axis).slice(0, -1)} ${from}` : `${inWords(axis)} ${from}–${to}`;
}

export function describeSheets([first, second]: Pair<Document>): Difference[] {
  return [...new Set([...second.sheetNames.keys(), ...first.sheetNames.keys()])].flatMap((sheet): Difference[] => {
    const [before, after] = [first.sheetNames.get(sheet) ?? '', second.sheetNames.get(sheet) ?? ''];
    if (before === after) return [];
    return [{ kind: 'sheet', change: changeOf(before, after), sheet: after || before, place: 'Sheet', before, after }];
  });
}

/** Lines that were inserted or deleted next to each other are one difference. */
export function describeLines(sheet: string, axis: Axis, matched: readonly Matched[]): Difference[] {
  return (['removed', 'added'] as const).flatMap((change, side) => {
    const lone = matched
      .filter((lines) => !isInBoth(lines) && lines.positions[side] !== undefined)
      .map(({ positions, count }) => ({ first: positions[side]!, count }))
      .sort((a, b) => a.first - b.first);
    const joined: typeof lone = [];
    for (const lines of lone) {
      const last = joined.at(-1);
      if (last && last.first + last.count === lines.first) last.count += lines.count;
      else joined.push(lines);
    }
    return joined.map(({ first, count }): Difference => {
      return { kind: 'lines', change, sheet, place: linesName(axis, first, count), before: '', after: '' };
    });
  });
}

const placeName = (area: Area): string =>
  height(area) === MAX_ROWS ? linesName('columns', area.left, width(area)) : areaName(area);

/** Undefined if none of the lines is left. */
function placeOfLines(document: Document, { sheet, axis, first, count }: Lines): string | undefined {
  const stretches = document.sheet(sheet).lines[axis].stretchesOf(first, count);
  const [from, to] = [stretches[0], stretches.at(-1)];
  return from && to && linesName(axis, from.position, to.position + to.count - from.position);
}

function describeDefinition(document: Document, change: DefiningChange): [place: string | undefined, value: string] {
  const defined = document.namespace.withId(document.definitions.idOf(change));
  // The label of what is made or deleted is no difference of its own.
  if (change.kind === 'label')
    return defined?.exists ? [defined.scope === undefined ? 'Table name' : 'Name', defined.name] : [undefined, ''];
  const name = defined?.name ?? readKey(change.name).name;
  if (change.kind === 'defineTable') {
    const table = change.table && projectTable(name, change.table, document.findLines);
    return [`Table ${name}`, table ? `${areaName(table.area)} (${table.columns.join(', ')})` : ''];
  }
  const formula = defined?.exists && document.findName(change.scope, name);
  const own = { sheet: change.scope ?? 0, row: 0, column: 0 };
  return [`Name ${name}`, formula ? `=${formulaText(document, projectName(document, formula), own)}` : ''];
}

/** What a change sets, and to what. */
function describeSetting(document: Document, change: Change): [place: string | undefined, value: string] {
  const { findLines } = document;
  if (isDefining(change)) return describeDefinition(document, change);
  if (change.kind === 'setItem') {
    const { data, regions: bound } = change.item ?? {};
    if (typeof data === 'boolean') return [inWords(change.type), data ? 'Yes' : 'No'];
    const regions = bound?.flatMap((region) => (region && projectRegion(region, findLines)) ?? []);
    return [inWords(change.type), regions ? regions.map(({ area }) => placeName(area)).join(', ') || 'Set' : ''];
  }
  if (change.kind === 'sizeLines')
    return [placeOfLines(document, change), change.pixels === null ? '' : `${change.pixels} pixels`];
  if (change.kind === 'hideLines')
    return [
      placeOfLines(document, change),
      change.hidden === false ? '' : change.cause === 'hand' ? 'Hidden' : 'Filtered',
    ];
  if (change.kind === 'setDates1904') return ['Date system', change.enabled ? '1904' : '1900'];
  if (change.kind === 'setIteration')
    return ['Iteration', change.iteration ? `${change.iteration.limit} times, to ${change.iteration.tolerance}` : ''];
  if (change.kind === 'setLinks') return ['Links', change.links.map(({ path }) => path).join(', ')];
  return [inWords(change.kind.replace(/^set/, '')).trim(), ''];
}

export function describeSettings([first, second]: Pair<Document>): Difference[] {
  const found = new Map<string, Difference>();
  for (const change of [...settingsSince(first, second), ...settingsSince(second, first)]) {
    const own = 'sheet' in change ? change.sheet : undefined;
    if (own !== undefined && !(first.sheetNames.has(own) && second.sheetNames.has(own))) continue;
    if (holdTheSame(first, second, change)) continue;
    const [before = '', after = ''] = [first, second].map((document) =>
      [...new Set(heldUnder(document, change).map((held) => describeSetting(document, held)[1]))]
        .filter(Boolean)
        .join(', '),
    );
    const [place] = describeSetting(second, change);
    // Lines that only one of the two has are a difference already.
    if (place === undefined || describeSetting(first, change)[0] === undefined) continue;
    const sheet = own === undefined ? null : second.sheetNames.get(own)!;
    const difference = { kind: 'other', change: changeOf(before, after), sheet, place, before, after } as const;
    found.set(JSON.stringify([difference, 'key' in change && change.key]), difference);
  }
  return [...found.values()];
}
