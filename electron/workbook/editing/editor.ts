/** Makes one undoable step of each of the contract's commands, and keeps their history. */
import { Refusal } from '../../api/refusal.ts';
import type { Command, SheetArea } from '../../api/workbook.ts';
import { planDataCommand } from '../data/commands.ts';
import { showAbandonedRows } from '../data/filters.ts';
import { fillInsertedRows, growTables } from '../data/table-growth.ts';
import { hasBeenBuiltOn } from '../data/undoing-sorts.ts';
import type { Transaction } from '../document/transaction.ts';
import { sparingOthers, type Reversal } from '../document/undo.ts';
import type { Lateness } from '../late/delivery.ts';
import type { Region } from '../model/area-index.ts';
import { finish } from '../../platform/work.ts';
import type { Steps } from '../slices.ts';
import { sheetAreaOf } from '../sheet-names.ts';
import type { Workbook } from '../workbook.ts';
import { protectTables } from './data-tables.ts';
import { planExtension } from './extending.ts';
import { perform } from './performing.ts';
import { isPlanned, type Plan, type PlannedCommand } from './plan.ts';
import { planReplacement } from './replacing.ts';
import { Stack } from './stack.ts';

const MAX_UNDO_STEPS = 1000;

/** The commands that put new things in the cells that they return. */
const WRITING = new Set<Command['type']>(['enter', 'fill', 'extend', 'pasteText', 'pasteTable', 'pasteCells']);

interface Step {
  readonly changes: readonly Reversal[];
  /** Where to look to see it. */
  readonly region: Region | undefined;
  readonly isSort: boolean;
}

const NO_STEPS = new Stack<Step>(MAX_UNDO_STEPS);

interface History {
  readonly undoable: Stack<Step>;
  readonly redoable: Stack<Step>;
}

/** `step` takes back the command. */
function advance(history: History, type: Command['type'], step: Step): History {
  const { undoable, redoable } = history;
  const isEmpty = step.changes.length === 0 || type === 'recalculate';
  if (type === 'undo') return { undoable: undoable.popped(), redoable: isEmpty ? redoable : redoable.pushed(step) };
  if (type === 'redo') return { undoable: isEmpty ? undoable : undoable.pushed(step), redoable: redoable.popped() };
  return isEmpty ? history : { undoable: undoable.pushed(step), redoable: NO_STEPS };
}

function replay(transaction: Transaction, changes: readonly Reversal[]): void {
  for (const change of changes) for (const part of sparingOthers(transaction.document, change)) transaction.apply(part);
}

export class Editor {
  /** Whose edits these are. Undo spares everyone else's. */
  readonly replica: string;
  readonly #workbook: Workbook;
  #history: History = { undoable: NO_STEPS, redoable: NO_STEPS };
  /** What takes back the last command, and the history before it. */
  #last: { changes: readonly Reversal[]; history: History } | undefined;

  constructor(workbook: Workbook, replica = workbook.document.replica) {
    this.replica = replica;
    this.#workbook = workbook;
  }

  get canUndo(): boolean {
    return this.#history.undoable.top !== undefined;
  }

  get canRedo(): boolean {
    return this.#history.redoable.top !== undefined;
  }

  /** The long part of the command. The workbook must not change until the plan is executed. */
  plan(command: PlannedCommand): Steps<Plan> {
    if (command.type === 'restore') throw new Error('only the archive can plan a restore');
    if (command.type === 'replace') return planReplacement(this.#workbook, command);
    if (command.type === 'extend') return planExtension(this.#workbook.document, command);
    return planDataCommand(this.#workbook, command);
  }

  /** Returns where the change can be seen. The workbook still has to be recalculated. */
  execute(command: Command, plan?: Plan, { parts, parents }: Lateness = {}): SheetArea | undefined {
    const history = this.#history;
    const step =
      command.type === 'undo' ? history.undoable.top : command.type === 'redo' ? history.redoable.top : undefined;
    let region: Region | undefined;
    this.#last = undefined;
    if (step?.isSort && hasBeenBuiltOn(this.#workbook.document, step.changes)) {
      // The steps beyond it were made when the records lay elsewhere.
      this.#history = { ...history, [command.type === 'undo' ? 'undoable' : 'redoable']: NO_STEPS };
      throw new Refusal(`Someone else has edited the sorted rows since, so there is nothing more to ${command.type}.`);
    }
    const changes = this.#workbook.transact(
      (transaction) => {
        if (command.type === 'undo' || command.type === 'redo') {
          replay(transaction, step?.changes ?? []);
          region = step?.region;
          return;
        }
        if (isPlanned(command)) {
          const planned = plan ?? finish(this.plan(command));
          for (const write of planned.writes) write(transaction);
          region = planned.region;
        } else {
          for (const part of parts ?? [command]) region = perform(transaction, this.#workbook, part);
        }
        // A checkpoint, or another replica, may have only part of a table.
        if (command.type !== 'restore' && command.type !== 'settleConflicts')
          protectTables(transaction, this.#workbook.model.graph);
        if (!region || transaction.isEmpty) return;
        if (WRITING.has(command.type)) growTables(transaction, this.#workbook, region, command.type === 'enter');
        if (command.type === 'insertLines' && command.axis === 'rows') fillInsertedRows(transaction, region);
        showAbandonedRows(transaction, region.sheet);
      },
      { replica: this.replica, parents },
    );
    if (command.type !== 'format' || command.edit.kind !== 'zoom')
      this.#history = advance(history, command.type, {
        changes,
        region,
        isSort: step?.isSort ?? command.type === 'sort',
      });
    this.#last = { changes, history };
    return this.#locate(region);
  }

  /** Takes back the last command as if it had not been given. */
  retract(): void {
    if (!this.#last) return;
    const { changes, history } = this.#last;
    this.#last = undefined;
    this.#workbook.transact((transaction) => replay(transaction, changes), { replica: this.replica });
    this.#history = history;
  }

  #locate(region: Region | undefined): SheetArea | undefined {
    const { document } = this.#workbook;
    return region && document.sheetNames.has(region.sheet) ? sheetAreaOf(document, region) : undefined;
  }
}
