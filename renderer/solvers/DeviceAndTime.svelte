<!-- The two fields that every kind of job has. -->
<script lang="ts">
  import Field from '../controls/Field.svelte';
  import { deviceChoices } from '../devices/device-choices.ts';
  import { Answer } from '../session/answer.svelte.ts';
  import type { Session } from '../session/session.svelte.ts';
  import type { JobForm } from './job-form.svelte.ts';

  let { session, form }: { session: Session; form: JobForm } = $props();
  const inventory = new Answer(
    () => session.connection,
    () => session.request('devices.inventory', {}),
  );
</script>

<Field label="Device" choices={deviceChoices(inventory.value)} bind:value={form.device} />
<Field
  label="Time limit in seconds"
  hint="Time in the queue or paused does not count."
  placeholder="Automatic"
  bind:value={form.fields.timeLimit}
  problem={form.timeProblem}
/>
