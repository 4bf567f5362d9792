<!-- The window has the system's dialog. A browser can send a file of its own, or name one on the server. -->
<script lang="ts">
  import Button from '../controls/Button.svelte';
  import MenuButton from '../controls/MenuButton.svelte';
  import { isDesktop } from '../session/transport.ts';
  import type { Files } from '../shell/files.svelte.ts';
  import type { ChosenFile } from './chosen-file.svelte.ts';

  let { label, files, into }: { label: string; files: Files; into: ChosenFile } = $props();
  let input = $state<HTMLInputElement>();

  const byPath = () => files.choose((path) => into.usePath(path));

  function take({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const file = currentTarget.files?.[0];
    if (file) into.useFile(file);
    currentTarget.value = '';
  }
</script>

{#if isDesktop}
  <Button look="outlined" onclick={byPath}>{label}…</Button>
{:else}
  <input bind:this={input} type="file" hidden onchange={take} />
  <MenuButton
    {label}
    groups={[
      [
        { label: 'From This Computer…', run: () => input?.click() },
        { label: 'On the Server…', run: byPath },
      ],
    ]}
  />
{/if}
