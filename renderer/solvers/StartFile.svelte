<script lang="ts">
  import Button from '../controls/Button.svelte';
  import type { Files } from '../shell/files.svelte.ts';
  import ChooseFile from './ChooseFile.svelte';
  import type { ChosenFile } from './chosen-file.svelte.ts';

  interface Props {
    files: Files;
    starts: ChosenFile;
    /** What the search starts from without a file. */
    otherwise: string;
    hint: string;
  }

  let { files, starts, otherwise, hint }: Props = $props();
</script>

<div title={hint}>
  <span>Start from <b>{starts.name ?? otherwise}</b></span>
  {#if starts.name === undefined}
    <ChooseFile label="Choose" {files} into={starts} />
  {:else}
    <Button icon="close" aria-label="Start from {otherwise}" onclick={() => starts.clear()} />
  {/if}
</div>

<style>
  div {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
  }
  span {
    overflow: hidden;
    color: var(--muted);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  b {
    color: var(--text);
    font-weight: 560;
  }
</style>
