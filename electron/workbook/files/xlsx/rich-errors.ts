/**
 * Errors that are newer than the format. Excel saves them as #VALUE! with a `vm` attribute, which leads through the
 * workbook's metadata to a "rich value" that says which error is meant.
 */
import { CALC, SPILL, type CellError } from '../../values/scalar.ts';
import type { Archive } from './archive.ts';
import { visitElements } from './xml.ts';
import type { WorkbookPart } from './workbook-part.ts';

const BY_ERROR_TYPE = new Map([
  ['8', SPILL],
  ['13', CALC],
]);

/** The error, if it is one, behind each `vm`. These count from one. */
export async function readRichErrors(archive: Archive, workbook: WorkbookPart): Promise<(CellError | undefined)[]> {
  const metadata = workbook.related('sheetMetadata');
  const structures = workbook.related('rdRichValueStructure');
  const values = workbook.related('rdRichValue');
  if (!metadata || !structures || !values) return [];

  const errorTypeFields: number[] = [];
  let fields: (string | undefined)[] = [];
  await visitElements(archive, structures, ({ name, attributes }) => {
    if (name === 'k') fields.push(attributes.n);
    if (name !== 's') return;
    errorTypeFields.push(fields.indexOf('errorType'));
    fields = [];
  });

  const errors: (CellError | undefined)[] = [];
  await visitElements(archive, values, ({ name, attributes }, text) => {
    if (name === 'v') fields.push(text);
    if (name !== 'rv') return;
    errors.push(BY_ERROR_TYPE.get(fields[errorTypeFields[Number(attributes.s)] ?? -1] ?? ''));
    fields = [];
  });

  const blocks: (CellError | undefined)[] = [];
  const byValueMetadata: (CellError | undefined)[] = [undefined];
  await visitElements(archive, metadata, ({ name, parent, attributes }) => {
    if (name === 'rvb') blocks.push(errors[Number(attributes.i)]);
    if (name === 'rc' && parent?.parent?.name === 'valueMetadata') byValueMetadata.push(blocks[Number(attributes.v)]);
  });
  return byValueMetadata;
}
