<!-- What to put in a coordinator's configuration, so that it starts our miner. -->
<script lang="ts">
  import type { MinerAlgorithm } from '../../electron/api/mining.ts';
  import Button from '../controls/Button.svelte';
  import { Answer } from '../session/answer.svelte.ts';
  import type { Session } from '../session/session.svelte.ts';

  let { session, algorithm, ceiling }: { session: Session; algorithm: MinerAlgorithm; ceiling: number } = $props();
  const snippet = new Answer(
    () => [algorithm, ceiling],
    () => session.request('mining.snippet', { algorithm }),
  );

  async function copy(toml: string) {
    try {
      await navigator.clipboard.writeText(toml);
      session.notices.show({ text: 'The configuration is on the clipboard.', tone: 'info' });
    } catch {
      session.notices.report('The browser does not let this page copy; select the text and press Ctrl+C.');
    }
  }
</script>

{#if snippet.value}
  {const { toml } = $derived(snippet.value)}
  <div>
    <pre class="selectable" aria-label="Coordinator configuration">{toml.trim()}</pre>
    <Button icon="copy" onclick={() => copy(toml)}>Copy</Button>
  </div>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    border-radius: 8px;
    background: var(--chrome);
  }
  pre,
  div > :global(button) {
    grid-area: 1 / 1;
  }
  pre {
    margin: 0;
    padding: 8px 10px;
    font:
      11.5px/1.6 ui-monospace,
      monospace;
    word-break: break-all;
    white-space: pre-wrap;
  }
  div > :global(button) {
    justify-self: end;
    height: 24px;
    margin: 3px;
  }
</style>
