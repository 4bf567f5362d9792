/** A model as a qbsolv file whose minimum is the model's optimum. Its comments say how to read a solution. */
import { Refusal } from '../../api/refusal.ts';
import type { Model } from '../../ising/model.ts';
import { totalSize } from '../../ising/numbers.ts';
import { counted } from '../../platform/file-faults.ts';
import type { Polynomial, Programme } from '../programme.ts';
import type { Operand, Task } from '../task.ts';
import { Bits } from './bits.ts';
import { whyNotBits } from './engine.ts';
import { Qubo } from './qubo.ts';

/** Penalties square the weights, and doubles must still hold the objective beside them. */
const RESOLUTION = 2 ** 20;
const MOST_PAIRS = 2 ** 25;

const refusal = (cause: string): Refusal => new Refusal(`The model cannot be written as a QUBO, as ${cause}.`);

/** A sheet's name could hold a line break, which would end the comment. */
const comment = (text: string): string => `c ${text.replace(/[\p{Cc}\u2028\u2029]/gu, ' ')}\n`;

function* legend(task: Task, qubo: Qubo, offset: number, penalty: number): Generator<string> {
  const { objective, variables, rows } = task;
  const nameOf = (operand: Operand): string => (typeof operand === 'number' ? String(operand) : task.nameOf(operand));
  const goal = objective ? `${objective.sense === 'max' ? 'minus ' : ''}${nameOf(objective.place)}` : '0';
  yield `Minimise this. Where every constraint holds, its value plus the offset is ${goal}.`;
  yield `offset ${offset}`;
  if (qubo.rows.length > 0) yield `A broken constraint adds at least ${penalty}.`;
  yield 'A cell is 0, or the value that it starts at, plus what each of its bits adds when it is 1.';
  for (const { place, lower } of variables) if (lower !== 0) yield `${nameOf(place)} starts at ${lower}`;
  for (const [bit, owner] of qubo.bits.owners.entries())
    yield `bit ${bit} adds ${qubo.bits.amounts[bit]!} to ${nameOf(variables[owner]!.place)}`;
  for (const { bit, factors } of qubo.products.values())
    yield `bit ${bit} is bit ${factors[0]} times bit ${factors[1]}`;
  for (const { index, slack, firstSlack, isExact, canHold } of qubo.rows) {
    const { left, relation, right } = rows[index]!;
    const constraint = `${nameOf(left)} ${relation} ${nameOf(right)}`;
    for (const k of slack.keys()) yield `bit ${firstSlack + k} is slack in ${constraint}`;
    if (!isExact)
      yield `The weights in ${constraint} are rounded to a millionth of the largest. Check it in the sheet.`;
    if (!canHold) yield `${constraint} cannot hold, and is replaced by the nearest that can.`;
  }
}

function* lines(comments: Iterable<string>, { linear, heads, tails, weights }: Model): Generator<string> {
  // The program line is first, since readers tell a format by the start of a file.
  yield `p qubo 0 ${linear.length} ${linear.length} ${weights.length}\n`;
  for (const text of comments) yield comment(text);
  for (const [bit, weight] of linear.entries()) yield `${bit} ${bit} ${weight}\n`;
  for (const [k, weight] of weights.entries()) yield `${heads[k]!} ${tails[k]!} ${weight}\n`;
}

/** Any refusal comes before the first line. */
export function quboText(task: Task, programme: Programme<Polynomial>): Iterable<string> {
  const objection = whyNotBits(task);
  if (objection) throw refusal(objection);
  const tooLarge = refusal(`it would take more than ${counted(MOST_PAIRS)} terms`);
  const bits = new Bits(task.variables);
  // Each product in a row becomes a bit, and each two bits of a row a term.
  if (programme.rows.some((row) => bits.pairsIn(row) ** 2 > 8 * MOST_PAIRS)) throw tooLarge;
  const qubo = new Qubo(task, programme, { resolution: RESOLUTION, withQuadraticRows: true });
  if (qubo.pairs > MOST_PAIRS) throw tooLarge;
  if (qubo.size === 0) throw refusal('its bounds fix every decision cell');

  // More than the objective can vary by, so that no breach ever pays.
  const penalty = 2 ** (Math.floor(Math.log2(totalSize(qubo.objectiveSums(Math.abs)) || 1)) + 1);
  const model = qubo.model(
    qubo.rows.map(() => penalty),
    penalty,
  );
  return lines(legend(task, qubo, model.offset, penalty), model);
}
