/** Reads and writes the `autoFilter` element of a sheet or a table. */
import type { Condition, Test } from '../../../api/data.ts';
import { areaName, parseAreaName, width, type Area } from '../../../api/grid.ts';
import { asRelation } from '../../data/conditions.ts';
import type { Relation } from '../../values/coercion.ts';
import type { FilterDefinition } from '../exchange.ts';
import { decodeText, encodeText } from './escapes.ts';
import { EXCEL_ROWS } from './excel.ts';
import type { Omissions } from './omissions.ts';
import type { Attributes } from './xml-scanner.ts';
import { isTrue } from './xml.ts';

const OPERATORS: Readonly<Record<Relation, string>> = {
  '=': 'equal',
  '<>': 'notEqual',
  '<': 'lessThan',
  '<=': 'lessThanOrEqual',
  '>': 'greaterThan',
  '>=': 'greaterThanOrEqual',
};

/** The parts of a time, each with what comes before it in ISO 8601. */
const TIME_PARTS = Object.entries({ year: '', month: '-', day: '-', hour: 'T', minute: ':', second: ':' });

function readPeriod(attributes: Attributes): string {
  const length = TIME_PARTS.findIndex(([part]) => part === attributes.dateTimeGrouping) + 1;
  const digits = (part: string): string => (attributes[part] ?? '').slice(0, part === 'year' ? 4 : 2).padStart(2, '0');
  return TIME_PARTS.slice(0, length || 1).reduce((text, [part, mark]) => text + mark + digits(part), '');
}

function readTest({ operator = 'equal', val = '' }: Attributes): Test {
  const [relation = '='] = Object.entries(OPERATORS).find(([, name]) => name === operator) ?? [];
  return { operator: relation as Relation, text: decodeText(val).trim().slice(0, 255) };
}

export interface ReadFilter extends FilterDefinition {
  readonly conditions: Map<number, Condition>;
  /** Whether it hides rows, if only by a condition that could not be kept. */
  isAtWork: boolean;
}

export class AutoFilterReader {
  filter: ReadFilter | undefined;
  readonly #omissions: Omissions;
  /** A sheet's saved views have filters of their own, which come later. */
  #isPast = false;
  #column: number | undefined;
  #texts: string[] = [];
  #periods: string[] = [];
  #tests: Test[] = [];

  constructor(omissions: Omissions) {
    this.#omissions = omissions;
  }

  /** Takes each element as it opens. */
  element(name: string, attributes: Attributes): void {
    this.#isPast ||= name === 'customSheetViews';
    if (this.#isPast) return;
    const area = name === 'autoFilter' && parseAreaName(attributes.ref ?? '');
    if (area) this.filter = { area, conditions: new Map(), isAtWork: false };
    if (!this.filter) return;
    if (name === 'filterColumn') this.#column = columnAt(this.filter.area, Number(attributes.colId));
    const condition = this.#column === undefined ? undefined : this.#condition(name, attributes);
    if (condition === undefined) return;
    this.filter.isAtWork = true;
    if (condition) this.filter.conditions.set(this.#column!, condition);
    else this.#omissions.add('the conditions of filters by colour, icon or relative date');
  }

  /** The condition that the element starts or adds to. Null for one of a kind that is not known here. */
  #condition(name: string, attributes: Attributes): Condition | null | undefined {
    const { val = '', type } = attributes;
    if (name === 'filter') this.#texts.push(decodeText(val));
    else if (name === 'dateGroupItem') this.#periods.push(readPeriod(attributes));
    else if (name === 'customFilter' && this.#tests.length < 2) this.#tests.push(readTest(attributes));

    if (name === 'filters') {
      [this.#texts, this.#periods] = [isTrue(attributes.blank) ? [''] : [], []];
      return { kind: 'values', texts: this.#texts, periods: this.#periods, except: false };
    }
    if (name === 'customFilters') return { kind: 'tests', tests: (this.#tests = []), needsAll: isTrue(attributes.and) };
    if (name === 'top10' && Number.isFinite(Number(val)) && Number(val) > 0)
      return {
        kind: 'top',
        count: Number(val),
        lowest: !isTrue(attributes.top ?? '1'),
        percent: isTrue(attributes.percent),
      };
    if (name === 'dynamicFilter' && (type === 'aboveAverage' || type === 'belowAverage'))
      return { kind: 'average', above: type === 'aboveAverage' };
    return ['dynamicFilter', 'colorFilter', 'iconFilter'].includes(name) ? null : undefined;
  }
}

const columnAt = (area: Area, place: number): number | undefined =>
  Number.isInteger(place) && place >= 0 && place < width(area) ? area.left + place : undefined;

function periodXml(period: string): string {
  const parts = (period.match(/\d+/g) ?? []).slice(0, TIME_PARTS.length);
  const attributes = parts.map((digits, i) => ` ${TIME_PARTS[i]![0]}="${Number(digits)}"`).join('');
  return attributes && `<dateGroupItem${attributes} dateTimeGrouping="${TIME_PARTS[parts.length - 1]![0]}"/>`;
}

/** Excel's test for a blank is a comparison with one space. */
function testXml(test: Test): string {
  const { relation, text } = asRelation(test);
  return `<customFilter operator="${OPERATORS[relation]}" val="${encodeText(text || ' ')}"/>`;
}

function conditionXml(condition: Condition): string {
  switch (condition.kind) {
    case 'values': {
      const { texts, periods = [] } = condition;
      const items = texts.map((text) => text && `<filter val="${encodeText(text)}"/>`).concat(periods.map(periodXml));
      return `<filters${texts.includes('') ? ' blank="1"' : ''}>${items.join('')}</filters>`;
    }
    case 'tests':
      return `<customFilters${condition.needsAll ? ' and="1"' : ''}>${condition.tests.map(testXml).join('')}</customFilters>`;
    case 'top':
      return `<top10 top="${Number(!condition.lowest)}" percent="${Number(condition.percent)}" val="${condition.count}"/>`;
    case 'average':
      return `<dynamicFilter type="${condition.above ? 'aboveAverage' : 'belowAverage'}"/>`;
  }
}

export const withinExcel = (area: Area): Area => ({ ...area, bottom: Math.min(area.bottom, EXCEL_ROWS - 1) });

export function autoFilterXml(filter: FilterDefinition | undefined): string {
  if (!filter) return '';
  const { area, conditions } = filter;
  const columns = [...conditions]
    .sort(([a], [b]) => a - b)
    .map(
      ([column, condition]) => `<filterColumn colId="${column - area.left}">${conditionXml(condition)}</filterColumn>`,
    );
  return `<autoFilter ref="${areaName(withinExcel(area))}">${columns.join('')}</autoFilter>`;
}
