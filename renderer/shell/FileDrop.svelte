<!-- A workbook that is dropped anywhere on the page is opened, and any other file goes to the solvers. -->
<script lang="ts">
  import Icon from '../controls/Icon.svelte';
  import { pathOf } from '../session/transport.ts';
  import { upload } from '../session/upload.ts';
  import type { Shell } from './shell.svelte.ts';

  let { shell }: { shell: Shell } = $props();
  const { drafts } = $derived(shell);
  const wantsCode = $derived(shell.view === 'solvers' && drafts.kind === 'covering');
  const invitation = $derived(
    wantsCode
      ? 'Drop a code to start from it'
      : shell.view === 'solvers'
        ? 'Drop a model to solve it'
        : 'Drop a workbook to open it, or a model to solve it',
  );
  /** Entering a child comes before leaving its parent, so they are counted. */
  let entered = $state(0);

  const withFiles = (handle: (event: DragEvent) => void) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    handle(event);
  };

  /** A .csv may just as well be a list of edges, which it is taken for among the solvers. A .txt is always a model. */
  const isWorkbook = ({ name }: File) =>
    /\.(warp|xlsx)$/i.test(name) || (/\.(csv|tsv)$/i.test(name) && shell.view !== 'solvers');

  async function open(file: File) {
    const { session, actions } = shell;
    const path = pathOf(file);
    // A .warp is edited where it lies, and an uploaded copy does not last.
    if (path === undefined && /\.warp$/i.test(file.name)) {
      const text = `A browser does not tell where ${file.name} is, so it has to be opened by its path.`;
      session.notices.show({ text, tone: 'info', action: { label: 'Open…', run: () => actions.run('open') } });
      return;
    }
    shell.open({ kind: 'file', path: path ?? (await upload(session, file)) });
  }

  function take({ dataTransfer }: DragEvent) {
    entered = 0;
    const [file, ...others] = dataTransfer?.files ?? [];
    const { notices } = shell.session;
    if (!file) return;
    if (others.length > 0) notices.show({ text: `Only the first file, ${file.name}, was taken.`, tone: 'info' });
    if (isWorkbook(file)) {
      open(file).catch(notices.report);
      return;
    }
    if (wantsCode) {
      drafts.covering.starts.useFile(file);
      return;
    }
    shell.actions.run('showSolvers');
    drafts.kind = 'ising';
    drafts.ising.model.useFile(file);
  }
</script>

<svelte:window
  ondragenter={withFiles(() => entered++)}
  ondragleave={withFiles(() => (entered = Math.max(0, entered - 1)))}
  ondragover={withFiles(() => {})}
  ondrop={withFiles(take)}
/>

{#if entered > 0}
  <div><Icon name={shell.view === 'solvers' ? 'graph' : 'file'} size={32} />{invitation}</div>
{/if}

<style>
  div {
    position: fixed;
    inset: 8px;
    z-index: 30;
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 10px;
    border: 2px dashed var(--accent);
    border-radius: 14px;
    background: color-mix(in srgb, var(--surface) 88%, transparent);
    color: var(--accent);
    font-size: 16px;
    font-weight: 600;
    pointer-events: none;
  }
</style>
