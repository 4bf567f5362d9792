/** The files that are opened in the benchmark: a book of orders as a shop would export it. None of it is by our writers. */
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import ExcelJS from 'exceljs';
import { batches } from '../../electron/workbook/files/batches.ts';

export const HEADINGS = ['Order', 'Code', 'Date', 'Customer', 'City', 'Quantity', 'Price', 'Paid', 'Discount', 'Total'];

const CITIES = ['Zürich', 'São Paulo', 'Leeds', 'Washington, D.C.', 'Kraków', 'Osaka', 'Nairobi', 'Oslo'];
const SURNAMES = ['Smith & Sons', 'Okafor', 'Müller', 'García', 'Tanaka', 'Novák', "O'Neill"];
const FIRST_DAY = Date.UTC(2020, 0, 1);
const DAY_MS = 86_400_000;

/** Every code is different, and a customer comes back about once in 20,000 rows. `n` counts from 1. */
export function orderAt(n: number) {
  const pick = (count: number, prime: number): number => (Math.imul(n, prime) >>> 7) % count;
  const customer = pick(20_000, 2_654_435_761);
  const [quantity, price, discount] = [1 + pick(40, 40_503), (199 + pick(99_800, 69_069)) / 100, pick(6, 7919) / 20];
  return {
    code: `ORD-${(Math.imul(n, 2_246_822_519) >>> 0).toString(36).toUpperCase()}`,
    date: new Date(FIRST_DAY + pick(1800, 1_103_515_245) * DAY_MS),
    customer: `${SURNAMES[customer % SURNAMES.length]!} ${customer}`,
    city: CITIES[customer % CITIES.length]!,
    quantity,
    price,
    paid: pick(5, 48_271) > 0,
    discount,
    total: Math.round(quantity * price * (1 - discount) * 100) / 100,
  };
}

/** With shared texts and number formats. Each row's total is a formula with its own text, as libraries write them. */
export async function writeOrdersXlsx(filename: string, rows: number): Promise<void> {
  const book = new ExcelJS.stream.xlsx.WorkbookWriter({ filename, useSharedStrings: true, useStyles: true });
  const sheet = book.addWorksheet('Orders');
  const formats = { Date: 'yyyy-mm-dd', Price: '#,##0.00', Discount: '0%', Total: '#,##0.00' } as Record<
    string,
    string
  >;
  sheet.columns = HEADINGS.map((header) => ({ header, width: 14, style: { numFmt: formats[header] } }));
  for (let n = 1; n < rows; n++) {
    const { total, ...order } = orderAt(n);
    const formula = `ROUND(F${n + 1}*G${n + 1}*(1-I${n + 1}),2)`;
    sheet.addRow([n, ...Object.values(order), { formula, result: total }]).commit();
  }
  await book.commit();
}

export function writeOrdersCsv(path: string, rows: number): Promise<void> {
  function* lines(): Generator<string> {
    yield `${HEADINGS.join()}\r\n`;
    for (let n = 1; n < rows; n++) {
      const { code, date, customer, city, quantity, price, paid, discount, total } = orderAt(n);
      const fields = [n, code, date.toISOString().slice(0, 10), customer, `"${city}"`, quantity, price.toFixed(2)];
      yield `${[...fields, paid ? 'TRUE' : 'FALSE', `${Math.round(100 * discount)}%`, total].join()}\r\n`;
    }
  }
  return pipeline(batches(lines()), createWriteStream(path));
}
