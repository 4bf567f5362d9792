<!-- A file that is dropped anywhere on the page goes to the solvers. -->
<script lang="ts">
  import Icon from '../controls/Icon.svelte';
  import type { Shell } from '../shell/shell.svelte.ts';

  let { shell }: { shell: Shell } = $props();
  const { drafts } = $derived(shell);
  const wantsCode = $derived(shell.view === 'solvers' && drafts.kind === 'covering');
  /** Entering a child comes before leaving its parent, so they are counted. */
  let entered = $state(0);

  const withFiles = (handle: (event: DragEvent) => void) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    handle(event);
  };

  function take({ dataTransfer }: DragEvent) {
    entered = 0;
    const [file, ...others] = dataTransfer?.files ?? [];
    const { notices } = shell.session;
    if (!file) return;
    if (/\.(warp|xlsx)$/i.test(file.name)) {
      const action = { label: 'Open…', run: () => shell.actions.run('open') };
      notices.show({
        text: `${file.name} is a workbook, and only models and codes can be dropped.`,
        tone: 'info',
        action,
      });
      return;
    }
    if (others.length > 0) notices.show({ text: `Only the first file, ${file.name}, was taken.`, tone: 'info' });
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
  <div><Icon name="graph" size={32} />{wantsCode ? 'Drop a code to start from it' : 'Drop a model to solve it'}</div>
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
