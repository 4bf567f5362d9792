import { ACTIONS, type ActionGroups, type ActionId } from '../../electron/api/actions.ts';
import type { Theme } from '../../electron/api/contract.ts';
import type { FormattingAction } from '../../electron/api/format-actions.ts';
import type { TableFormat } from '../../electron/api/optimize-sheet.ts';
import { runEditCommand } from '../controls/edit-command.ts';
import type { MenuEntry, MenuGroups } from '../controls/menu.ts';
import { shortcutOf } from '../controls/shortcut.ts';
import { sendToSolvers } from '../optimize/ranges.ts';
import { isOffered } from '../sharing/guest-actions.ts';
import { focusNextChart, insertChart } from '../sheet/charts/charts.ts';
import { visitNextConflict } from '../sheet/conflicts/conflicts.ts';
import { formattingActions } from '../sheet/formatting/actions.ts';
import { FORMAT_ACTIONS, NUMBER_FORMATS, type FormatAction } from '../sheet/number-formats.ts';
import type { Shell, ViewName } from './shell.svelte.ts';

interface Behaviour {
  run(): void;
  enabled?(): boolean;
  checked?(): boolean;
}

/** While text is being typed, these are the text field's: each is named by its editing command. */
const TEXT_COMMANDS: Partial<Record<ActionId, string>> = {
  undo: 'undo',
  redo: 'redo',
  cut: 'cut',
  copy: 'copy',
  paste: 'insertText',
  pasteValues: 'insertText',
  clear: 'forwardDelete',
  selectAll: 'selectAll',
};

const BY_SHORTCUT = new Map(
  Object.entries(ACTIONS).flatMap(([id, { shortcuts = [] }]) =>
    shortcuts.map((keys) => [keys, id as ActionId] as const),
  ),
);

/** What each action does, whether it comes from a menu, a button or a shortcut. */
export class Actions {
  readonly #shell: Shell;
  readonly #behaviours: Readonly<Record<ActionId, Behaviour>>;

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#behaviours = behavioursOf(shell);
  }

  run(id: ActionId): void {
    if (this.#isAsking || !isOffered(id)) return;
    const textCommand = this.#isTyping && TEXT_COMMANDS[id];
    if (textCommand) return void editText(textCommand).catch(this.#shell.session.notices.report);
    this.#shell.sheet.editor.commit();
    this.#behaviours[id].run();
  }

  handleShortcut(event: KeyboardEvent): void {
    const id = BY_SHORTCUT.get(shortcutOf(event));
    if (!id || event.defaultPrevented || event.isComposing || this.#isAsking) return;
    // Ctrl+V is left to raise the paste event, which reads the clipboard without asking for permission.
    if (id === 'paste' || (id in TEXT_COMMANDS && (this.#isTyping || !this.#shell.onSheet))) return;
    event.preventDefault();
    this.run(id);
  }

  entry(id: ActionId): MenuEntry {
    const behaviour = this.#behaviours[id];
    return {
      label: ACTIONS[id].label,
      hint: ACTIONS[id].shortcuts?.[0],
      disabled: behaviour.enabled?.() === false,
      checked: behaviour.checked?.(),
      run: () => this.run(id),
    };
  }

  menu(groups: ActionGroups): MenuGroups {
    return groups
      .map((group) => group.filter(isOffered).map((id) => this.entry(id)))
      .filter(({ length }) => length > 0);
  }

  get #isAsking(): boolean {
    return this.#shell.files.dialog !== undefined || document.querySelector('dialog:modal') !== null;
  }

  get #isTyping(): boolean {
    return this.#shell.sheet.editor.entry !== undefined || document.activeElement instanceof HTMLInputElement;
  }
}

async function editText(command: string): Promise<void> {
  const text = command === 'insertText' ? await navigator.clipboard.readText() : undefined;
  runEditCommand(command, text);
}

function behavioursOf(shell: Shell): Record<ActionId, Behaviour> {
  const { session, files, appearance, sheet } = shell;
  const { cells, clipboard, cursor, inspection, lists, navigation, operations, queue, search } = sheet;

  const isOpen = () => session.workbook !== null;
  const onWorkbook = (run: () => void): Behaviour => ({ enabled: isOpen, run: () => isOpen() && run() });
  const showsSheet = () => isOpen() && shell.onSheet;
  /** `useful` only greys the entry out: by the time the action has its turn, the answer may be another. */
  const onSheet = (run: () => void, useful = () => true): Behaviour => ({
    enabled: () => showsSheet() && useful(),
    run: () => showsSheet() && run(),
  });
  const hasFilter = () => lists.filter !== undefined;
  const hasTable = () => lists.table !== undefined;
  const opening = (run: () => void): Behaviour => ({
    run() {
      shell.view = 'sheet';
      // Behind any entry that is still waiting for its turn, which belongs to the workbook that is open now.
      queue.run(run);
    },
  });
  const sending = (format: TableFormat): Behaviour =>
    onSheet(
      () => sendToSolvers(shell, format),
      () => !session.isReadOnly,
    );
  const view = (name: ViewName): Behaviour => ({ run: () => (shell.view = name), checked: () => shell.view === name });
  const theme = (name: Theme): Behaviour => ({
    run: () => appearance.choose(name),
    checked: () => appearance.choice === name,
  });
  const format = (id: FormatAction): Behaviour => ({
    ...onSheet(() => operations.setNumberFormat(NUMBER_FORMATS[id].code)),
    checked: () => cells.lastDetail?.numberFormat === NUMBER_FORMATS[id].code,
  });
  const formats = Object.entries(formattingActions(sheet)).map(
    ([id, [run, checked, useful]]) => [id, { ...onSheet(run, useful), checked }] as const,
  );

  return {
    newWorkbook: opening(() => files.open({ kind: 'blank' })),
    open: opening(() => files.browse()),
    openRecent: opening(() => (files.dialog = { kind: 'recent' })),
    openExample: opening(() => files.open({ kind: 'example' })),
    welcome: view('welcome'),
    save: onWorkbook(() => queue.run(() => files.save())),
    saveAs: onWorkbook(() => queue.run(() => files.saveTo('workbook'))),
    saveCopy: onWorkbook(() => queue.run(() => files.saveTo('copy'))),
    merge: onWorkbook(() => queue.run(() => files.merge(() => shell.actions.run('nextConflict')))),
    share: onWorkbook(() => (files.dialog = { kind: 'share' })),
    join: opening(() => void files.join()),

    undo: onSheet(
      () => operations.travelHistory('undo'),
      () => session.workbook?.canUndo === true,
    ),
    redo: onSheet(
      () => operations.travelHistory('redo'),
      () => session.workbook?.canRedo === true,
    ),
    cut: onSheet(() => clipboard.copy({ cut: true })),
    copy: onSheet(() => clipboard.copy({ cut: false })),
    paste: onSheet(() => clipboard.paste()),
    pasteValues: onSheet(() => clipboard.pasteSpecial({ only: 'values' })),
    pasteSpecial: onSheet(() => lists.show('paste')),
    clear: onSheet(() => operations.clear()),
    fillDown: onSheet(() => operations.fill('down')),
    fillRight: onSheet(() => operations.fill('right')),
    fillSeries: onSheet(() => operations.fillSeries()),
    autoSum: onSheet(() => operations.autoSum()),
    find: onSheet(() => search.open('find')),
    findNext: onSheet(() => search.find(false)),
    findPrevious: onSheet(() => search.find(true)),
    replace: onSheet(() => search.open('replace')),
    selectAll: onSheet(() => navigation.selectAll()),
    nextConflict: {
      ...onWorkbook(() => {
        shell.view = 'sheet';
        visitNextConflict(sheet);
      }),
      enabled: () => !!session.workbook?.conflicts,
    },
    goTo: onSheet(() => sheet.nameBox?.focus()),

    insertRows: onSheet(() => operations.changeLines('insertLines', 'rows')),
    insertColumns: onSheet(() => operations.changeLines('insertLines', 'columns')),
    deleteRows: onSheet(() => operations.changeLines('deleteLines', 'rows')),
    deleteColumns: onSheet(() => operations.changeLines('deleteLines', 'columns')),
    addSheet: onSheet(() => operations.addSheet()),
    renameSheet: onSheet(() => queue.run(() => (sheet.renaming = cursor.sheet.id))),
    deleteSheet: onSheet(
      () => operations.deleteSheet(),
      () => cursor.sheets.length > 1,
    ),
    moveSheetLeft: onSheet(
      () => operations.moveSheet(-1),
      () => cursor.sheet !== cursor.sheets[0],
    ),
    moveSheetRight: onSheet(
      () => operations.moveSheet(1),
      () => cursor.sheet !== cursor.sheets.at(-1),
    ),
    nextSheet: onSheet(() => navigation.turnSheet(1)),
    previousSheet: onSheet(() => navigation.turnSheet(-1)),

    ...(Object.fromEntries(FORMAT_ACTIONS.map((id) => [id, format(id)])) as Record<FormatAction, Behaviour>),
    ...(Object.fromEntries(formats) as Record<FormattingAction, Behaviour>),

    insertLineChart: onSheet(() => insertChart(sheet, 'line')),
    insertScatterChart: onSheet(() => insertChart(sheet, 'scatter')),
    insertHistogram: onSheet(() => insertChart(sheet, 'histogram')),
    nextChart: onSheet(focusNextChart, () => cursor.sheet.charts !== undefined),

    sortAscending: onSheet(() => lists.sort(false)),
    sortDescending: onSheet(() => lists.sort(true)),
    sort: onSheet(() => lists.ask('sort')),
    filter: { ...onSheet(() => lists.toggleFilter()), checked: hasFilter },
    filterByCell: onSheet(() => lists.filterByCell()),
    reapplyFilter: onSheet(() => lists.changeFilter('reapplyFilter'), hasFilter),
    clearFilter: onSheet(() => lists.changeFilter('clearFilter'), hasFilter),
    createTable: onSheet(
      () => lists.ask('table'),
      () => !hasTable(),
    ),
    renameTable: onSheet(() => lists.renameTable(), hasTable),
    tableTotals: { ...onSheet(() => lists.toggleTotals(), hasTable), checked: () => lists.table?.hasTotals === true },
    convertTable: onSheet(() => lists.convertTable(), hasTable),
    dataTable: onSheet(() => lists.show('dataTable')),
    optimize: onWorkbook(() => void shell.showOptimizer()),
    sendMatrix: sending('csv-matrix'),
    sendEdges: sending('csv-edges'),
    names: onSheet(() => lists.show('names')),
    recalculate: onSheet(() => lists.send(() => ({ type: 'recalculate' }))),
    calculation: onSheet(() => lists.showCalculation()),

    showSheet: view('sheet'),
    showDevices: view('devices'),
    showSolvers: view('solvers'),
    showCheckpoints: view('checkpoints'),
    showMining: view('mining'),
    inspector: {
      ...onWorkbook(() => {
        // From another view, asking for it shows it.
        if (shell.view === 'sheet' || !inspection.isOpen) inspection.toggle();
        shell.view = 'sheet';
      }),
      checked: () => inspection.isOpen,
    },
    switchPane: onSheet(() => inspection.switchPane()),
    zoomIn: onSheet(() => sheet.formatting.stepZoom(1)),
    zoomOut: onSheet(() => sheet.formatting.stepZoom(-1)),
    zoomReset: onSheet(() => sheet.formatting.zoomTo(1)),
    themeSystem: theme('system'),
    themeLight: theme('light'),
    themeDark: theme('dark'),

    diagnostics: { run: () => (files.dialog = { kind: 'diagnostics' }) },
    about: { run: () => (files.dialog = { kind: 'about' }) },
  };
}
