/** The workbook's own part: its sheets, names and settings, and where its other parts are. */
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { counted, FileFault, quoted } from '../../../platform/file-faults.ts';
import type { Iteration } from '../exchange.ts';
import type { Archive } from './archive.ts';
import { decodeText } from './escapes.ts';
import { EXCEL_ITERATIONS, MAX_SAVED_FORMULA_LENGTH } from './excel.ts';
import type { Attributes } from './xml-scanner.ts';
import { isTrue, visitElements } from './xml.ts';

export interface WorkbookPart {
  /** The worksheets alone, with no chart or macro sheets. */
  readonly sheets: readonly { name: string; part: string; hidden: boolean }[];
  /** `sheet` is a place in `sheets`. */
  readonly names: readonly { name: string; formula: string; sheet?: number }[];
  readonly dates1904: boolean;
  readonly iteration: Iteration | undefined;
  /** For each other workbook that it refers to. */
  readonly linkParts: readonly (string | undefined)[];
  /** The part that the workbook has in this role, such as `styles`. */
  related(role: string): string | undefined;
}

interface Relationship {
  readonly id: string | undefined;
  /** The last word of the type, in which strict and transitional files agree. */
  readonly role: string;
  readonly part: string;
  /** As it is written, for what lies outside the archive. */
  readonly target: string;
}

/** Print areas, filters, chart data and placeholders for functions: Excel's bookkeeping, not the user's names. */
const INTERNAL_NAME = /^_xl[a-z]+\./i;

function iterationOf({ iterate, iterateCount, iterateDelta }: Attributes): Iteration | undefined {
  if (!isTrue(iterate)) return undefined;
  const [count, delta] = [Math.trunc(Number(iterateCount)), Number(iterateDelta)];
  return {
    limit: count >= 1 ? Math.min(count, EXCEL_ITERATIONS) : 100,
    tolerance: delta >= 0 && Number.isFinite(delta) ? delta : 0.001,
  };
}

/** None if the part has no list of them. */
export async function readRelationships(archive: Archive, source: string): Promise<Relationship[]> {
  const { dir, base } = posix.parse(source);
  const relationships: Relationship[] = [];
  const list = posix.join(dir, '_rels', `${base}.rels`);
  if (!archive.has(list)) return relationships;
  await visitElements(archive, list, ({ attributes: { Id, Type, Target } }) => {
    if (Type === undefined || Target === undefined) return;
    const path = posix.resolve('/', dir, Target.replaceAll('\\', '/')).slice(1);
    relationships.push({
      id: Id,
      role: posix.basename(Type),
      part: archive.has(path) ? path : unescape(path),
      target: Target,
    });
  });
  return relationships;
}

async function findWorkbook(archive: Archive): Promise<string> {
  if (archive.has('content.xml')) throw new FileFault('it is an OpenDocument file, so save it as .xlsx in LibreOffice');
  const relationships = await readRelationships(archive, '');
  const part = relationships.find(({ role }) => role === 'officeDocument')?.part ?? 'xl/workbook.xml';
  if (part.endsWith('.bin')) throw new FileFault('it is a binary .xlsb workbook, so save it as .xlsx in Excel');
  if (!archive.has(part)) throw new FileFault('it is a zip archive with no workbook in it');
  return part;
}

export async function readWorkbookPart(archive: Archive): Promise<WorkbookPart> {
  const part = await findWorkbook(archive);
  const tabs: Attributes[] = [];
  const definitions: { attributes: Attributes; formula: string }[] = [];
  let dates1904 = false;
  let iteration: Iteration | undefined;
  const linkIds: (string | undefined)[] = [];
  await visitElements(archive, part, ({ name, parent, attributes }, text) => {
    if (!parent && name !== 'workbook') throw new FileFault('it is an Office document but not a workbook');
    if (name === 'sheet') tabs.push(attributes);
    else if (name === 'definedName') definitions.push({ attributes, formula: decodeText(text) });
    else if (name === 'workbookPr') dates1904 ||= isTrue(attributes.date1904);
    else if (name === 'calcPr') iteration = iterationOf(attributes);
    else if (name === 'externalReference') linkIds.push(attributes.id);
  });

  const relationships = await readRelationships(archive, part);
  const byId = new Map(relationships.map((relationship) => [relationship.id, relationship]));
  const sheets: WorkbookPart['sheets'][number][] = [];
  const placeOfTab = tabs.map(({ name = '', id, state = 'visible' }) => {
    // Excel lists a workbook's macro modules as sheets with an empty id.
    if (id === '') return undefined;
    const target = byId.get(id);
    if (!target || !archive.has(target.part)) throw new FileFault(`the cells of sheet ${quoted(name)} are missing`);
    return target.role === 'worksheet'
      ? sheets.push({ name: decodeText(name), part: target.part, hidden: state !== 'visible' }) - 1
      : undefined;
  });
  if (sheets.length === 0) throw new FileFault('it has no worksheet');

  const names = definitions.flatMap(({ attributes: { name, localSheetId }, formula }) => {
    if (!name || !formula || INTERNAL_NAME.test(name)) return [];
    if (formula.length > MAX_SAVED_FORMULA_LENGTH) {
      throw new FileFault(
        `the name ${quoted(name)} has a formula of over ${counted(MAX_SAVED_FORMULA_LENGTH)} characters`,
      );
    }
    if (localSheetId === undefined) return { name: decodeText(name), formula };
    const sheet = placeOfTab[Number(localSheetId)];
    return sheet === undefined ? [] : { name: decodeText(name), formula, sheet };
  });

  return {
    sheets,
    names,
    dates1904,
    iteration,
    linkParts: linkIds.map((id) => byId.get(id)?.part),
    // Some writers list a part that they had no need to write.
    related: (role) => relationships.find((each) => each.role === role && archive.has(each.part))?.part,
  };
}
