<!-- For a campaign that has failed on its queue. The server may have moved, and its password is never stored. -->
<script lang="ts">
  import { QUEUE_FORM, queueServerIn } from '../../electron/api/cluster.ts';
  import type { ComputeOptions } from '../../electron/api/devices.ts';
  import Button from '../controls/Button.svelte';
  import Field from '../controls/Field.svelte';

  let { compute, onresume }: { compute: ComputeOptions; onresume: (compute: ComputeOptions) => void } = $props();
  let url = $state('');
  const isValid = $derived(queueServerIn(url) !== undefined);

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    onresume($state.snapshot({ ...compute, spread: { ...compute.spread, queue: url.trim() } }));
  }
</script>

<form {onsubmit}>
  <Field
    label="The queue's URL, with any password"
    placeholder={compute.spread?.queue?.replace(/^(?!unix)\w+:\/\//, '$&:password@')}
    bind:value={url}
    problem={isValid || url === '' ? undefined : QUEUE_FORM}
  />
  <Button type="submit" look="outlined" disabled={!isValid}>Resume There</Button>
</form>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: end;
    gap: 10px;
  }
</style>
