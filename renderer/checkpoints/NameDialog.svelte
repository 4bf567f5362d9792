<script lang="ts">
  import { untrack } from 'svelte';
  import { checkpointName, type WorkbookCheckpoint } from '../../electron/api/checkpoints.ts';
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Field from '../controls/Field.svelte';

  interface Props {
    title: string;
    initial?: string;
    /** Their names are taken. */
    others: readonly WorkbookCheckpoint[];
    onclose: (name?: string) => void;
  }

  let { title, initial = '', others, onclose }: Props = $props();
  let typed = $state(untrack(() => initial));

  const { data: name, error } = $derived(checkpointName.safeParse(typed));
  const isTaken = $derived(others.some((other) => name && other.name?.toLowerCase() === name.toLowerCase()));
  const fault = $derived(isTaken ? 'another checkpoint has it' : error?.issues[0]?.message);
  const problem = $derived(fault && typed.trim() ? `Choose another name: ${fault}.` : undefined);
</script>

<Dialog {title} onclose={(submitted: boolean) => onclose(submitted ? name : undefined)}>
  <Field label="Name" placeholder="Sent for review" bind:value={typed} {problem} />
  {#snippet buttons(cancel)}
    <Button look="outlined" onclick={cancel}>Cancel</Button>
    <Button look="primary" type="submit" disabled={fault !== undefined}>Save</Button>
  {/snippet}
</Dialog>
