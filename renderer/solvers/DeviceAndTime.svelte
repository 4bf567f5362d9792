<!-- The fields that every kind of job has. -->
<script lang="ts">
  import { queueServerIn } from '../../electron/api/cluster.ts';
  import Field from '../controls/Field.svelte';
  import { deviceChoices } from '../devices/device-choices.ts';
  import { Answer } from '../session/answer.svelte.ts';
  import type { Session } from '../session/session.svelte.ts';
  import type { JobForm } from './job-form.svelte.ts';

  let { session, form, canSpread }: { session: Session; form: JobForm; canSpread?: boolean } = $props();
  const inventory = new Answer(
    () => session.connection,
    () => session.request('devices.inventory', {}),
  );
  const choices = $derived({
    ...deviceChoices(inventory.value),
    ...(canSpread && (inventory.value?.gpus.length ?? 0) > 0 && { all: 'All GPUs' }),
    ...(canSpread && { queue: 'A queue' }),
  });
</script>

<Field label="Device" {choices} bind:value={form.device} />
{#if form.device === 'queue'}
  <div class={{ secret: queueServerIn(form.queue)?.password }}>
    <Field
      label="Queue"
      hint="The Redis or Valkey server that “warpsheet worker --queue URL” has joined. Its password is not stored."
      placeholder="redis://host:6379"
      bind:value={form.queue}
      problem={form.queueProblem}
    />
  </div>
{/if}
<Field
  label="Time limit in seconds"
  hint="Time in the queue or paused does not count."
  placeholder="Automatic"
  bind:value={form.fields.timeLimit}
  problem={form.timeProblem}
/>
{#if form.takesTasks}
  <Field
    label="Tasks"
    hint="Each has the whole time limit. Left empty, there is one for each device, and they end together."
    placeholder="One per device"
    bind:value={form.tasks}
    problem={form.tasksProblem}
  />
{/if}

<style>
  div {
    grid-column: 1 / -1;
  }
  /* The footer goes on showing the address. */
  .secret :global(input:not(:focus)) {
    -webkit-text-security: disc;
  }
</style>
