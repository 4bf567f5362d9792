<!-- Shown until a workbook is open. -->
<script lang="ts">
  import icon from '../../assets/icon.svg';
  import Button from '../controls/Button.svelte';
  import type { Shell } from './shell.svelte.ts';

  let { shell }: { shell: Shell } = $props();
  const { session, actions } = $derived(shell);
</script>

<section aria-label="Welcome">
  <img src={icon} alt="" width="72" height="72" />
  <h1>Warpsheet</h1>
  <div class={{ waiting: session.progress !== null || session.connection !== 'online' }}>
    <Button look="primary" onclick={() => actions.run('newWorkbook')}>New Workbook</Button>
    <Button look="outlined" onclick={() => actions.run('open')}>Open…</Button>
    <Button look="outlined" onclick={() => actions.run('openRecent')}>Recent…</Button>
    <Button look="outlined" onclick={() => actions.run('openExample')}>Open Example</Button>
  </div>
</section>

<style>
  section {
    display: grid;
    place-content: center;
    justify-items: center;
    height: 100%;
    border-top: 1px solid var(--border);
    background: var(--surface);
  }
  h1 {
    margin: 12px 0 24px;
    font-size: 22px;
    font-weight: 650;
    letter-spacing: -0.01em;
  }
  div {
    display: flex;
    gap: 8px;
  }
  .waiting {
    visibility: hidden;
  }
</style>
