<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ActionGroups } from '../../electron/api/actions.ts';
  import { cellCount } from '../../electron/api/grid.ts';
  import type { Anchor } from '../controls/menu.ts';
  import DataDialogs from './data/DataDialogs.svelte';
  import FindBar from './FindBar.svelte';
  import FormulaBar from './FormulaBar.svelte';
  import FormulaHints from './FormulaHints.svelte';
  import Grid from './grid/Grid.svelte';
  import Inspector from './inspector/Inspector.svelte';
  import { isWholeColumns, isWholeRows } from './model/selection.ts';
  import type { SheetModel } from './model/sheet-model.svelte.ts';
  import SheetTabs from './SheetTabs.svelte';

  interface Props {
    model: SheetModel;
    dark: boolean;
    onmenu: (groups: ActionGroups, at: Anchor) => void;
    /** Goes above the formula bar. */
    children: Snippet;
  }

  let { model, dark, onmenu, children }: Props = $props();

  function cellMenu(): ActionGroups {
    const { area } = model.cursor;
    const lines: ActionGroups = isWholeRows(area)
      ? [
          ['insertRows', 'deleteRows'],
          ['fitRows', 'rowHeight', 'hideRows', 'unhideRows'],
        ]
      : isWholeColumns(area)
        ? [
            ['insertColumns', 'deleteColumns'],
            ['fitColumns', 'columnWidth', 'hideColumns', 'unhideColumns'],
          ]
        : [
            ['fillDown', 'fillRight', 'fillSeries'],
            ['insertRows', 'insertColumns', 'deleteRows', 'deleteColumns'],
            ['formatCustom', 'mergeCells', 'clearFormats'],
          ];
    const data: ActionGroups = [
      ['sortAscending', 'sortDescending', 'sort'],
      model.lists.filter ? ['filterByCell', 'clearFilter'] : ['filterByCell'],
    ];
    const solving: ActionGroups = cellCount(area) > 1 ? [['sendMatrix', 'sendEdges']] : [];
    return [['cut', 'copy', 'paste', 'pasteSpecial', 'clear'], ...lines, ...data, ...solving];
  }
</script>

<section aria-label="Sheet">
  <div>
    {@render children()}
    <FormulaBar {model} />
    {#if model.search.shown}<FindBar {model} />{/if}
    <FormulaHints {model} />
  </div>
  <Grid {model} {dark} onmenu={(at: Anchor) => onmenu(cellMenu(), at)} />
  <SheetTabs
    {model}
    onmenu={(at: Anchor) =>
      onmenu([['renameSheet', 'hideSheet', 'deleteSheet'], ['moveSheetLeft', 'moveSheetRight'], ['addSheet']], at)}
  />
  {#if model.inspection.isOpen && model.session.workbook}
    <Inspector inspection={model.inspection} workbook={model.session.workbook} />
  {/if}
</section>
<DataDialogs {model} />

<style>
  section {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    height: 100%;
  }
</style>
