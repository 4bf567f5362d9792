/** Holds a batch of scenarios to one at a time, and that to typing the values in. */
import type { ComputeOptions } from '../../api/devices.ts';
import { cellArea, cellName } from '../../api/grid.ts';
import { finish } from '../../platform/work.ts';
import type { Place } from '../formula/scanner.ts';
import { inputAt } from '../inspection.ts';
import { Random } from '../numeric/random.ts';
import { keyOf } from '../recalc/on-demand.ts';
import type { Question, Report } from '../scenarios/question.ts';
import { Boxes } from '../values/boxes.ts';
import { readInput } from '../values/display.ts';
import type { Scalar } from '../values/scalar.ts';
import type { Workbook } from '../workbook.ts';
import { runTrial, show, type Pair } from './parity.ts';
import type { Shape } from './random-edits.ts';
import { randomInput } from './random-formulas.ts';

export interface ScenarioTrial {
  readonly seed: number;
  readonly shape: Shape;
  readonly scenarios: number;
  readonly compute: ComputeOptions;
}

const TYPED_SCENARIOS = 3;

function answer(workbook: Workbook, question: Question, values: readonly Scalar[]): [Scalar[], Report] {
  const { texts } = workbook.values;
  const count = values.length / question.inputs.length;
  const outputs = new Boxes(texts, count * question.outputs.length);
  using scenarios = workbook.recalculator.prepareScenarios(question);
  const report = finish(scenarios.evaluate({ count, inputs: Boxes.of(texts, values), outputs }));
  return [Array.from({ length: outputs.length }, (_, index) => outputs.get(index)), report];
}

/** The outputs are formulas that the inputs reach, where there are any. */
function randomQuestion(random: Random, { model, document }: Workbook, { rows, formulaColumns }: Shape): Question {
  const sheet = random.pick([...document.sheetNames.keys()]);
  const near = random.between(0, rows - 1);
  const place = (left: number, right: number): Place => ({
    sheet,
    row: random.chance(0.6) ? near : random.between(0, rows - 1),
    column: random.between(left, right),
  });
  const inputs = Array.from({ length: 6 }, () => place(0, random.chance(0.9) ? 4 : 6)).filter(
    (input) => !model.spills.claimsAnyOf(sheet, cellArea(input.row, input.column)),
  );
  return {
    inputs: [...new Map(inputs.map((input) => [keyOf(input), input])).values()],
    outputs: Array.from({ length: 4 }, () => place(5, 4 + formulaColumns)),
  };
}

function compare(pair: Pair, random: Random, { seed, shape, scenarios: count }: ScenarioTrial): Report | undefined {
  const { trial, reference } = pair;
  const question = randomQuestion(random, trial, shape);
  const { inputs, outputs } = question;
  if (inputs.length === 0) return undefined;
  const oddness = random.pick([0, 0, 0.2]);
  const values = Array.from({ length: inputs.length * count }, () => {
    return readInput(randomInput(random, random.pick(['amounts', 'keys']), oddness), null, false).value;
  });
  const [batched, report] = answer(trial, question, values);
  const [alone] = answer(trial, { ...question, oneAtATime: true }, values);
  pair.compare(`Seed ${seed}, after scenarios`);

  const expectSame = (how: string, index: number, actual: Scalar, expected: Scalar): void => {
    if (actual === expected) return;
    const output = outputs[Math.floor(index / count)]!;
    const cell = `${cellName(output.row, output.column)} (${inputAt(trial.document, output)})`;
    throw new Error(
      `Seed ${seed}, scenario ${index % count}: ${cell} is ${show(actual)} ${how}, not ${show(expected)}`,
    );
  };
  batched.forEach((value, index) => expectSame('in a batch', index, value, alone[index] as Scalar));

  // Typing draws new random numbers.
  for (let scenario = 0; scenario < TYPED_SCENARIOS && trial.model.graph.volatile.size === 0; scenario++) {
    reference.transact((transaction) =>
      inputs.forEach(({ sheet, row, column }, i) =>
        transaction.setScalar(sheet, cellArea(row, column), values[i * count + scenario] as Scalar),
      ),
    );
    pair.compare(`Seed ${seed}, typed scenario ${scenario}`);
    // What is typed blocks an array that grows into it, which a scenario's value does not.
    if (inputs.some(({ sheet, row, column }) => reference.model.spills.claimsAnyOf(sheet, cellArea(row, column))))
      break;
    outputs.forEach(({ sheet, row, column }, i) => {
      const index = i * count + scenario;
      expectSame('one at a time', index, alone[index] as Scalar, reference.values.get(sheet, row, column));
    });
  }
  return report;
}

/** Asks questions of a random workbook. Returns how the batches ran. */
export function runScenarioTrial(trial: ScenarioTrial): Report[] {
  const random = new Random(trial.seed);
  const reports: Report[] = [];
  const inspect = (pair: Pair): void => {
    const report = compare(pair, random, trial);
    if (report) reports.push(report);
  };
  runTrial({ ...trial, edits: 1, fastPath: 'auto', inspect });
  return reports;
}
