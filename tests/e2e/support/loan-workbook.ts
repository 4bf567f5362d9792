import { writeFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';

const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const TYPES = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

const label = (at: string, text: string) => `<c r="${at}" t="inlineStr"><is><t>${text}</t></is></c>`;
const sheet = (...rows: string[]) =>
  `<worksheet xmlns="${MAIN}"><sheetData>${rows.map((cells, i) => `<row r="${i + 1}">${cells}</row>`).join('')}</sheetData></worksheet>`;
const relations = (...targets: [type: string, target: string][]) =>
  `<Relationships xmlns="${PACKAGE}/relationships">${targets
    .map(([type, target], i) => `<Relationship Id="r${i + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`)
    .join('')}</Relationships>`;

/** An .xlsx made without our own writer: a sum that compounds for three years, and a summary on a second sheet. */
export function writeLoanWorkbook(path: string): void {
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types">
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
      <Default Extension="xml" ContentType="${TYPES}.worksheet+xml"/>
      <Override PartName="/xl/workbook.xml" ContentType="${TYPES}.sheet.main+xml"/>
      <Override PartName="/xl/styles.xml" ContentType="${TYPES}.styles+xml"/></Types>`,
    '_rels/.rels': relations(['officeDocument', 'xl/workbook.xml']),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>
      <sheet name="Loan" sheetId="1" r:id="r1"/><sheet name="Summary" sheetId="2" r:id="r2"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations(
      ['worksheet', 'worksheets/sheet1.xml'],
      ['worksheet', 'worksheets/sheet2.xml'],
      ['styles', 'styles.xml'],
    ),
    'xl/styles.xml': `<styleSheet xmlns="${MAIN}"><cellXfs><xf numFmtId="0"/><xf numFmtId="4"/></cellXfs></styleSheet>`,
    'xl/worksheets/sheet1.xml': sheet(
      `${label('A1', 'Rate')}<c r="B1"><v>0.1</v></c>`,
      `${label('A2', 'Borrowed')}<c r="B2" s="1"><v>1000</v></c>`,
      `${label('A3', 'Year 1')}<c r="B3" s="1"><f t="shared" si="0" ref="B3:B5">B2*(1+$B$1)</f></c>`,
      `${label('A4', 'Year 2')}<c r="B4" s="1"><f t="shared" si="0"/></c>`,
      `${label('A5', 'Year 3')}<c r="B5" s="1"><f t="shared" si="0"/></c>`,
    ),
    'xl/worksheets/sheet2.xml': sheet(`${label('A1', 'Interest')}<c r="B1" s="1"><f>Loan!B5-Loan!B2</f></c>`),
  };
  writeFileSync(path, zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));
}
