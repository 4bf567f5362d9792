/** Gset and Biq Mac sparse files. Both are `n m` and then m lines of `i j w`, counted from 1, with different meanings. */
import { counted, FileFault } from '../../platform/file-faults.ts';
import { declaredVariables, nextStatement, Quota, requireFields } from './header.ts';
import { faultAt } from './rows.ts';
import type { Reading, Source } from './source.ts';
import { numbered, Terms } from './terms.ts';

function readEntries(source: Source): { terms: Terms; variables: number } {
  const rows = source.rows();
  if (!nextStatement(rows)) throw new FileFault('it holds no data');
  requireFields(rows, 2, 'variables entries');
  const variables = declaredVariables(rows, 0);
  const quota = new Quota(rows, 1, 'entry', 'entries');
  const terms = new Terms();
  let isWeighted: boolean | undefined;
  while (nextStatement(rows)) {
    isWeighted ??= rows.length !== 2;
    requireFields(rows, isWeighted ? 3 : 2, isWeighted ? 'i j weight' : 'i j');
    quota.take(rows);
    const [head, tail] = [source.index(rows, 0, 1, variables), source.index(rows, 1, 1, variables)];
    terms.add(rows.line, head, tail, isWeighted ? source.weight(rows, 2) : 1);
  }
  quota.requireMet();
  return { terms, variables };
}

/** The file lists one triangle of a symmetric Q, so in x'Qx each entry off the diagonal counts twice. */
function addOtherTriangle(terms: Terms, variables: number): void {
  const { heads, tails, weights, lines } = terms;
  terms.forEachRepeat(variables, (earlier, later) => {
    if (heads[earlier] === heads[later]) return;
    const clause = `mirrors line ${counted(lines[earlier]!)}, but a Biq Mac file lists only one triangle of its matrix`;
    throw faultAt(lines[later]!, clause);
  });
  for (let term = 0; term < terms.count; term++) if (heads[term] !== tails[term]) weights[term]! *= 2;
}

function chooseFormat({ fileName, options }: Source, { firstLoop }: Terms): Omit<Reading, 'model'> {
  if (options.format) return { format: options.format };
  if (options.problem) return { format: options.problem === 'maxcut' ? 'gset' : 'biqmac-sparse' };
  if (/\.sparse(\.|$)/i.test(fileName)) return { format: 'biqmac-sparse', grounds: 'its name has .sparse in it' };
  if (firstLoop !== undefined && /^G\d+(\.|$)|\.(gset|mc|rudy?)(\.|$)/.test(fileName))
    return { format: 'gset', grounds: 'it is named like a graph' };
  return firstLoop === undefined
    ? { format: 'gset', grounds: 'it has none of the diagonal entries of a QUBO (biqmac-sparse)' }
    : {
        format: 'biqmac-sparse',
        grounds: `line ${counted(firstLoop)} is a diagonal entry, which a graph (gset) lacks`,
      };
}

export function readGsetOrBiqMac(source: Source): Reading {
  const { terms, variables } = readEntries(source);
  const choice = chooseFormat(source, terms);
  const kind = choice.format === 'gset' ? 'maxcut' : 'qubo';
  if (kind === 'qubo') addOtherTriangle(terms, variables);
  source.note(...terms.oddities(kind, variables));
  return { ...choice, model: terms.toModel(kind, numbered(1, variables)) };
}
