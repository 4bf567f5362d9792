/** The example workbooks. Each has a model saved, so that Solve just works. */
import { EXAMPLES, type ExampleName } from '../api/examples.ts';
import { Author } from './authoring.ts';
import { createDocument, type Created } from './creation.ts';
import { writeKnapsack } from './examples/knapsack.ts';
import { writeMaxCut } from './examples/max-cut.ts';
import { writeMortgages } from './examples/mortgages.ts';
import { writePortfolio } from './examples/portfolio.ts';
import { writeRoster } from './examples/roster.ts';

/** The one that a new user finds open. */
const FIRST_EXAMPLE = 'mortgages';

const SHEETS: Readonly<Record<ExampleName, readonly [name: string, write: (author: Author) => void]>> = {
  portfolio: ['Portfolio', writePortfolio],
  roster: ['Roster', writeRoster],
  knapsack: ['Pack', writeKnapsack],
  maxCut: ['Max-Cut', writeMaxCut],
  mortgages: ['Mortgages', writeMortgages],
};

export const exampleTitle = (name: ExampleName = FIRST_EXAMPLE): string => EXAMPLES[name].title;

export function createExample(name: ExampleName = FIRST_EXAMPLE): Created {
  const [sheetName, write] = SHEETS[name];
  return createDocument(sheetName, (transaction, sheet) => write(new Author(transaction, sheet)));
}
