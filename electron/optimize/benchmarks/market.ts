/** A made-up market in which the least risky choice of assets is hard to find. */
import { columnName } from '../../api/grid.ts';
import { Author } from '../../workbook/authoring.ts';
import { createDocument } from '../../workbook/creation.ts';
import { Random } from '../../workbook/numeric/random.ts';
import { Workbook } from '../../workbook/workbook.ts';

/** Far more sources of risk than a choice can cancel, so that no ranking of single assets tells the best one. */
const FACTORS = 100;
const SECTORS = 20;

/** Row by row, of a market factor, a factor for each sector, many of either sign, and each asset's own risk. */
export function covarianceOf(assets: number): Float64Array {
  const random = new Random(1);
  const about = (middle: number, spread: number): number => middle + spread * (random.next() - random.next());
  const loadings = Array.from({ length: assets }, (_, asset) =>
    Float64Array.from({ length: 1 + SECTORS + FACTORS }, (_, factor) => {
      if (factor === 0) return about(0.04, 0.004);
      if (factor <= SECTORS) return asset % SECTORS === factor - 1 ? about(0.06, 0.02) : 0;
      return about(0, 0.05);
    }),
  );
  const covariance = new Float64Array(assets * assets);
  loadings.forEach((own, asset) => {
    for (let other = 0; other <= asset; other++) {
      const theirs = loadings[other]!;
      let sum = other === asset ? about(0.1, 0.03) ** 2 : 0;
      for (let factor = 0; factor < own.length; factor++) sum += own[factor]! * theirs[factor]!;
      covariance[asset * assets + other] = covariance[other * assets + asset] = sum;
    }
  });
  return covariance;
}

/** The choices are in column A and the matrix is from column D on. B1 is their quadratic form, and B2 their sum. */
export function matrixWorkbook(size: number, matrix: Float64Array): Workbook {
  const choices = `A1:A${size}`;
  const { document } = createDocument('Sheet1', (transaction, sheet) => {
    const author = new Author(transaction, sheet);
    author.data(choices, () => 0);
    for (let column = 0; column < size; column++) {
      const name = columnName(3 + column);
      author.data(`${name}1:${name}${size}`, (row) => matrix[row * size + column]!);
    }
    author.type('B1', `=SUMPRODUCT(${choices},MMULT(D1:${columnName(2 + size)}${size},${choices}))`);
    author.type('B2', `=SUM(${choices})`);
  });
  const workbook = new Workbook(document, { backend: 'cpu', device: 0 });
  workbook.recalculate();
  return workbook;
}
