import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { CsvChoices } from '../../electron/api/csv.ts';
import { previewCsv } from '../../electron/workbook/files/csv/preview.ts';
import { temporaryFolder } from '../app/support/temporary.ts';

async function preview(content: string | Buffer, choices: CsvChoices = {}) {
  const path = join(temporaryFolder(), 'data.csv');
  writeFileSync(path, content);
  const result = await previewCsv(path, choices);
  return { ...result, texts: result.cells.map(({ text }) => text) };
}

describe('the preview of a CSV file', () => {
  it('names what was detected, and shows the cells as they will be', async () => {
    expect(await preview(Buffer.from('Café;2,5;31/01/2024\n', 'latin1'))).toMatchObject({
      settings: { encoding: 'windows-1252', delimiter: ';', decimalMark: 'comma', dateOrder: 'day-first' },
      ambiguousDate: null,
      texts: ['Café', '2.5', '2024-01-31'],
    });
  });

  it('asks about dates that nothing settles, and follows every choice', async () => {
    const file = Buffer.from('sep=;\n\xe8|1,234|01/02/2024\n', 'latin1');
    expect((await preview(file, { delimiter: '|' })).ambiguousDate).toBe('01/02/2024');
    const choices = {
      encoding: 'windows-1250',
      delimiter: '|',
      decimalMark: 'comma',
      dateOrder: 'month-first',
    } as const;
    expect(await preview(file, choices)).toMatchObject({ texts: ['č', '1.234', '2024-01-02'], notes: [] });
  });

  it('reads only the start of a long file', async () => {
    const { cells } = await preview(`${'1,"a\nb"\n'.repeat(200_000)}"never closed`);
    expect(cells).toHaveLength(100);
  });
});
