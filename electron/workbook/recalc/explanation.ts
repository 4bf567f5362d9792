/** The trace of the last recalculation, in words. */
import type { RecalculationTrace, TraceStep } from '../../api/recalculation.ts';
import type { Document } from '../document/document.ts';
import { whyNotCompiled } from '../fast/compiler.ts';
import { formulaInput } from '../inspection.ts';
import type { Cause, Step, Trace } from './trace.ts';

const REASONS: Readonly<Record<Exclude<Cause, 'rows' | 'cell' | 'sweep'>, string>> = {
  small: 'So few cells are quicker to work out directly than to compile.',
  deferred:
    'These cells needed the characters of a text: to read it as a number, match a wildcard, sort it, or join it for the first time.',
  spills: 'The formula spills an array into the cells around it.',
  arrayParameter: 'A part of the formula that is the same for every row gives an array, not one value.',
  swept: 'Each row needs the result of another, so the rows run one after the other.',
  sweepReadsItself: 'Each row needs the result of another, and also totals or searches a long range of those results.',
  sweptWithOthers: 'These rows take turns with those of another formula, which has no fast form.',
  findsPrecedents: 'The formula finds the cells that it reads only as it runs, as OFFSET does.',
  iterated: 'These cells read each other in a circle, and are worked out again and again until they settle.',
  unordered:
    'These cells read each other in no order of rows or columns, or were needed by cells that do, so each is worked out when it is first read.',
};

function reasonFor({ cause, group }: Step): string | null {
  if (cause !== 'rows' && cause !== 'cell' && cause !== 'sweep') return cause ? REASONS[cause] : null;
  return whyNotCompiled(group!.calculation, cause) ?? null;
}

export function explain(document: Document, trace: Trace): RecalculationTrace {
  const describe = (step: Step): TraceStep => {
    const { sheet, area, group, cells, evaluator, stream = 0, started, ended } = step;
    return {
      sheet: document.identities.sheets.nameOf(sheet),
      area,
      formula: group ? formulaInput(document, group.formula, { sheet, row: area.top, column: area.left }) : null,
      cells,
      evaluator,
      stream,
      start: Math.max(started - trace.started, 0),
      milliseconds: ended - started,
      reason: step.note ?? reasonFor(step),
    };
  };
  return {
    milliseconds: trace.ended - trace.started,
    planning: Math.max(Math.min(trace.firstStepStarted, trace.ended) - trace.started, 0),
    steps: trace.steps.map(describe),
    omittedSteps: trace.omittedSteps,
  };
}
