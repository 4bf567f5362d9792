<script lang="ts">
  import CheckpointsView from '../checkpoints/CheckpointsView.svelte';
  import PreviewBar from '../checkpoints/PreviewBar.svelte';
  import Empty from '../controls/Empty.svelte';
  import Menu from '../controls/Menu.svelte';
  import DevicesView from '../devices/DevicesView.svelte';
  import MiningView from '../mining/MiningView.svelte';
  import OptimizePanel from '../optimize/OptimizePanel.svelte';
  import { isGuest } from '../session/transport.ts';
  import JoinDialog from '../sharing/JoinDialog.svelte';
  import { followPresence } from '../sharing/presence.svelte.ts';
  import ShareDialog from '../sharing/ShareDialog.svelte';
  import FormatBar from '../sheet/formatting/FormatBar.svelte';
  import SheetView from '../sheet/SheetView.svelte';
  import SolversView from '../solvers/SolversView.svelte';
  import AboutDialog from './AboutDialog.svelte';
  import CsvDialog from './CsvDialog.svelte';
  import DiagnosticsDialog from './DiagnosticsDialog.svelte';
  import FileDrop from './FileDrop.svelte';
  import NoticeStack from './NoticeStack.svelte';
  import PathDialog from './PathDialog.svelte';
  import RecentDialog from './RecentDialog.svelte';
  import ReplaceDialog from './ReplaceDialog.svelte';
  import { Shell } from './shell.svelte.ts';
  import StatusBar from './StatusBar.svelte';
  import Toolbar from './Toolbar.svelte';
  import Welcome from './Welcome.svelte';

  const shell = new Shell();
  const { session, sheet, files, actions, appearance } = shell;
  sheet.follow();
  followPresence(sheet);
  if (!isGuest) {
    shell.jobs.follow();
    shell.optimizer.follow();
  }

  $effect(() => {
    if (shell.onSheet) sheet.editor.focusGrid();
  });
  // A preview belongs to the sheet view, and the other views work on the workbook as it is.
  $effect(() => {
    if (session.preview && shell.view !== 'sheet') shell.history.endPreview();
  });

  function onkeydown(event: KeyboardEvent) {
    if (event.key === 'Escape' && files.opening) session.cancel();
    else if (event.key === 'Escape' && shell.view === 'welcome') shell.view = 'sheet';
    else actions.handleShortcut(event);
  }

  /** It hears the key before the grid does, which would have closed the entry by then. */
  function onkeydowncapture({ key, target }: KeyboardEvent) {
    const isIdle = target === sheet.editor.cellField && !sheet.editor.entry;
    if (key === 'Escape' && session.preview && isIdle) shell.history.endPreview();
  }

  /** Buttons and the background never take the focus, so that typing goes on reaching the grid. */
  function keepFocus(event: MouseEvent) {
    if ((event.target as Element).closest('input, textarea, dialog, [role=dialog], .view, .side, .selectable, search'))
      return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLInputElement) sheet.editor.focusGrid();
  }
</script>

<svelte:head>
  <title>{session.workbook ? `${session.workbook.title} – Warpsheet` : 'Warpsheet'}</title>
</svelte:head>

<svelte:window {onkeydown} {onkeydowncapture} onmousedown={keepFocus} onbeforeunload={() => sheet.leave()} />

<div class="app">
  <Toolbar {shell} />
  <div>
    {#if session.preview && shell.view === 'sheet'}<PreviewBar history={shell.history} preview={session.preview} />{/if}
  </div>
  <main>
    <div class="panes" inert={!shell.onSheet}>
      {#if session.workbook}
        {#if session.isFirstStart}
          <div class="beside side"><Welcome {shell} onclose={() => (session.isFirstStart = false)} /></div>
        {/if}
        {#key session.preview}<SheetView model={sheet} dark={appearance.dark} onmenu={shell.openContextMenu}>
            <FormatBar model={sheet} {actions} />
          </SheetView>{/key}
        {#if shell.optimizer.isOpen}<OptimizePanel {shell} />{/if}
      {:else if !isGuest}
        <Welcome {shell} />
      {/if}
    </div>
    {#if shell.view === 'welcome'}
      <div class="view"><Welcome {shell} onclose={() => (shell.view = 'sheet')} /></div>
    {/if}
    {#if shell.view === 'devices'}<DevicesView {session} isBusy={shell.jobs.isBusy} />{/if}
    {#if shell.view === 'solvers'}<SolversView {shell} />{/if}
    {#if shell.view === 'checkpoints'}<CheckpointsView {shell} />{/if}
    {#if shell.view === 'mining' && session.mining}
      <MiningView {shell} mining={session.mining} />
    {:else if shell.view === 'mining'}
      <div class="view"><Empty icon="cube" title="Not connected">Miners show once the server answers.</Empty></div>
    {/if}
  </main>
  <StatusBar {shell} />
</div>

<NoticeStack {session} />
{#if !isGuest}<FileDrop {shell} />{/if}

{#if shell.contextMenu}
  {const { groups, at } = $derived(shell.contextMenu)}
  <Menu groups={actions.menu(groups)} {at} onclose={() => (shell.contextMenu = undefined)} />
{/if}

{#if files.dialog?.kind === 'path'}
  <PathDialog question={files.dialog} />
{:else if files.dialog?.kind === 'replace'}
  <ReplaceDialog question={files.dialog} />
{:else if files.dialog?.kind === 'csv'}
  <CsvDialog {session} question={files.dialog} />
{:else if files.dialog?.kind === 'recent'}
  <RecentDialog {session} {files} />
{:else if files.dialog?.kind === 'diagnostics'}
  <DiagnosticsDialog {session} onclose={() => (files.dialog = undefined)} />
{:else if files.dialog?.kind === 'about'}
  <AboutDialog onclose={() => (files.dialog = undefined)} />
{:else if files.dialog?.kind === 'join'}
  <JoinDialog question={files.dialog} />
{:else if files.dialog?.kind === 'share' && session.sharing}
  <ShareDialog {shell} sharing={session.sharing} />
{/if}

<style>
  .app {
    display: grid;
    grid-template: auto auto minmax(0, 1fr) auto / minmax(0, 1fr);
    height: 100%;
  }
  main {
    position: relative;
  }
  main > div {
    height: 100%;
  }
  .panes {
    display: flex;
  }
  .panes > :global(section) {
    flex: 1;
    min-width: 0;
  }
  .beside {
    flex: none;
    width: min(400px, 40%);
    border: solid var(--border);
    border-width: 1px 1px 0 0;
  }
</style>
