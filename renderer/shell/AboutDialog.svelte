<script lang="ts">
  import { description, license, version } from '../../package.json';
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';

  let { onclose }: { onclose: () => void } = $props();
</script>

<Dialog title="About Warpsheet" {onclose}>
  <p>{description}.</p>
  <p class="selectable small">Version {version}, under the {license} licence.</p>
  {#snippet buttons(cancel)}
    <Button look="outlined" onclick={cancel}>Close</Button>
  {/snippet}
</Dialog>

<style>
  p {
    margin: 0 0 6px;
  }
  .small {
    color: var(--muted);
  }
</style>
