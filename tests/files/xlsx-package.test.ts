/** Holds a written package to the rules of ECMA-376 that Excel enforces and LibreOffice forgives. */
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { beforeAll, expect, it } from 'vitest';
import { exportFile } from '../../electron/workbook/files/transfer.ts';
import { XmlScanner, type Attributes } from '../../electron/workbook/files/xlsx/xml-scanner.ts';
import { useScratchFolder } from './recording.ts';
import { showcase } from './showcase.ts';

/** The sequences of the schema's complex types. */
const ORDERS: Partial<Record<string, string>> = {
  workbook: `fileVersion fileSharing workbookPr workbookProtection bookViews sheets functionGroups externalReferences
    definedNames calcPr oleSize customWorkbookViews pivotCaches extLst`,
  worksheet: `sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection protectedRanges
    scenarios autoFilter sortState dataConsolidate customSheetViews mergeCells phoneticPr conditionalFormatting
    dataValidations hyperlinks printOptions pageMargins pageSetup headerFooter drawing tableParts extLst`,
  c: 'f v is extLst',
  styleSheet: 'numFmts fonts fills borders cellStyleXfs cellXfs cellStyles dxfs tableStyles colors extLst',
  border: 'left right top bottom diagonal',
  table: 'autoFilter sortState tableColumns tableStyleInfo extLst',
  metadata: 'metadataTypes metadataStrings mdxMetadata futureMetadata cellMetadata valueMetadata extLst',
};

interface Element {
  readonly part: string;
  readonly name: string;
  readonly attributes: Attributes;
  readonly children: Element[];
}

const scratch = useScratchFolder();
const elements: Element[] = [];
const named = (name: string) => elements.filter((element) => element.name === name);
const parts = () => [...new Set(elements.map(({ part }) => part))];

beforeAll(async () => {
  using book = showcase();
  book.set('P1', '#SPILL!');
  await exportFile(book.workbook, scratch('book.xlsx'));
  for (const [part, bytes] of Object.entries(unzipSync(readFileSync(scratch('book.xlsx'))))) {
    const open: Element[] = [];
    const scanner = new XmlScanner({
      open(name, attributes) {
        const element = { part, name, attributes, children: [] };
        open.at(-1)?.children.push(element);
        open.push(element);
        elements.push(element);
      },
      close: () => void open.pop(),
    });
    scanner.write(strFromU8(bytes));
    scanner.end();
  }
});

it.for(Object.entries(ORDERS))("the children of <%s> are in the schema's order", ([name, sequence]) => {
  const order = sequence!.split(/\s+/);
  expect(named(name)).not.toEqual([]);
  for (const { children } of named(name)) {
    const names = children.map((child) => child.name);
    expect(names).toEqual(order.flatMap((each) => names.filter((found) => found === each)));
  }
});

it('each count is that of the children', () => {
  const counting = elements.filter(({ attributes }) => attributes.count !== undefined);
  expect(counting.length).toBeGreaterThan(5);
  for (const { name, attributes, children } of counting) expect(children.length, name).toBe(Number(attributes.count));
});

it('each part has a content type of its own, and a relationship that leads to it', () => {
  const content = parts()
    .filter((part) => !part.endsWith('.rels') && part !== '[Content_Types].xml')
    .map((part) => `/${part}`)
    .sort();
  const targets = named('Relationship').map(({ part, attributes }) =>
    posix.resolve('/', part, '../..', attributes.Target!),
  );
  expect(targets.sort()).toEqual(content);
  expect(
    named('Override')
      .map(({ attributes }) => attributes.PartName)
      .sort(),
  ).toEqual(content);
});

it('each style that a cell names exists', () => {
  const styles = named('c').map(({ attributes }) => Number(attributes.s ?? 0));
  expect(Math.max(...styles)).toBeGreaterThan(0);
  expect(Math.max(...styles)).toBeLessThan(named('cellXfs')[0]!.children.length);
});

it('a dynamic array is an array formula whose metadata says so, and its cells are results', () => {
  const cell = (r: string) => named('c').find(({ attributes }) => attributes.r === r)!;
  expect([cell('I1').attributes.cm, cell('I1').children[0]!.attributes]).toEqual(['1', { t: 'array', ref: 'I1:I3' }]);
  expect(cell('I3').attributes.t).toBe('str');
  const { t } = named('cellMetadata')[0]!.children[0]!.children[0]!.attributes;
  expect(named('metadataType')[Number(t) - 1]!.attributes).toMatchObject({ name: 'XLDAPR', cellMeta: '1' });
  expect(named('dynamicArrayProperties')[0]!.attributes.fDynamic).toBe('1');
});
