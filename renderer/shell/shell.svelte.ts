import { tick } from 'svelte';
import type { ActionGroups } from '../../electron/api/actions.ts';
import type { ExampleName } from '../../electron/api/examples.ts';
import type { WorkbookOrigin } from '../../electron/api/workbook.ts';
import { WorkbookHistory } from '../checkpoints/workbook-history.svelte.ts';
import type { Anchor } from '../controls/menu.ts';
import { Optimizer } from '../optimize/optimizer.svelte.ts';
import { reportInput } from '../session/input-reports.ts';
import { JobBoard } from '../session/job-board.svelte.ts';
import { Session } from '../session/session.svelte.ts';
import { isDesktop, isGuest } from '../session/transport.ts';
import { SheetModel } from '../sheet/model/sheet-model.svelte.ts';
import { Drafts } from '../solvers/draft.svelte.ts';
import { Actions } from './actions.ts';
import { Appearance } from './appearance.svelte.ts';
import { Files } from './files.svelte.ts';

export type ViewName = 'sheet' | 'devices' | 'solvers' | 'checkpoints' | 'mining' | 'welcome';

/** The state of the whole page. */
export class Shell {
  readonly session = new Session();
  readonly sheet = new SheetModel(this.session);
  readonly appearance = new Appearance(this.session);
  readonly files = new Files(this.session);
  readonly drafts = new Drafts(this.session);
  readonly jobs = new JobBoard(this.session, {
    isShown: () => this.view === 'solvers' || this.view === 'checkpoints' || this.#showsAttempt,
    show: () => this.actions.run('showSolvers'),
  });
  readonly history = new WorkbookHistory(this.session, () => (this.view = 'sheet'));
  readonly optimizer: Optimizer = new Optimizer(this);
  readonly actions: Actions = new Actions(this);

  view = $state<ViewName>('sheet');
  contextMenu = $state.raw<{ readonly groups: ActionGroups; readonly at: Anchor }>();

  constructor() {
    this.session.onAction = (action) => this.actions.run(action);
    this.session.onHanded = (origin) => this.open(origin, { asks: false });
    if (!isDesktop && !isGuest) reportInput(this.session);
  }

  /** Behind any entry that is being typed or waits for its turn, which belongs to the workbook that is open now. */
  open(origin: WorkbookOrigin, manner?: { asks: boolean }): void {
    this.sheet.editor.commit();
    this.view = 'sheet';
    this.sheet.queue.run(() => this.files.open(origin, manner));
  }

  readonly openContextMenu = (groups: ActionGroups, at: Anchor): void => {
    this.contextMenu = { groups, at };
  };

  /** It comes with its model on show. */
  openExample(name: ExampleName): void {
    this.session.isFirstStart = false;
    this.optimizer.isOpen = true;
    this.open({ kind: 'example', name });
  }

  async showOptimizer(): Promise<void> {
    this.view = 'sheet';
    this.session.isFirstStart = false;
    this.optimizer.isOpen = true;
    await tick();
    document.getElementById('optimise')?.focus();
  }

  get #showsAttempt(): boolean {
    return this.view === 'sheet' && this.optimizer.isOpen && this.optimizer.attempt !== undefined;
  }

  /** Whether the grid takes input. */
  get onSheet(): boolean {
    return this.view === 'sheet' && !this.files.opening;
  }
}
