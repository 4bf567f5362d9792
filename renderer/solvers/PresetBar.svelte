<script lang="ts">
  import { onMount } from 'svelte';
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Field from '../controls/Field.svelte';
  import Select from '../controls/Select.svelte';
  import type { Notices } from '../session/notices.svelte.ts';
  import type { Drafts } from './draft.svelte.ts';
  import type { JobForm } from './job-form.svelte.ts';
  import { Presets, type Preset } from './presets.svelte.ts';

  interface Props {
    kind: Drafts['kind'];
    builtIn: readonly Preset[];
    form: JobForm;
    notices: Notices;
  }

  const MAX_NAME_LENGTH = 60;

  let { kind, builtIn, form, notices }: Props = $props();
  const presets = $derived(new Presets(kind));
  let lastChosen = $state<string>();
  let isNaming = $state(false);
  let typedName = $state('');
  onMount(() => void presets.load().catch(notices.report));

  const all = $derived([...builtIn, ...presets.saved]);
  const isInUse = ({ fields }: Preset) => Object.entries(fields).every(([name, value]) => form.fields[name] === value);
  const current = $derived(all.find((preset) => preset.name === lastChosen && isInUse(preset)) ?? all.find(isInUse));
  // The prefix keeps a name that is a number in its place among the others.
  const choices = $derived(Object.fromEntries(all.map(({ name }) => [`:${name}`, name])));

  const name = $derived(typedName.trim());
  const problem = $derived.by(() => {
    if (builtIn.some((preset) => preset.name === name)) return 'A built-in preset has this name.';
    return name.length > MAX_NAME_LENGTH ? `A name has at most ${MAX_NAME_LENGTH} characters.` : undefined;
  });

  function choose(choice: string) {
    const preset = all.find(({ name }) => choice === `:${name}`);
    if (!preset) return;
    lastChosen = preset.name;
    form.fields = { ...preset.fields };
  }

  function close(submitted: boolean) {
    isNaming = false;
    if (submitted) presets.save({ name: (lastChosen = name), fields: form.fields }).catch(notices.report);
    typedName = '';
  }

  async function remove(preset: Preset) {
    await presets.delete(preset.name);
    const action = { label: 'Undo', run: () => void presets.save(preset).catch(notices.report) };
    notices.show({ text: `Deleted the preset ${preset.name}.`, tone: 'info', action });
  }
</script>

<div>
  <Select
    aria-label="Preset"
    choices={current ? choices : { custom: 'Custom', ...choices }}
    bind:value={() => (current ? `:${current.name}` : 'custom'), choose}
  />
  {#if current && presets.saved.includes(current)}
    <Button
      icon="trash"
      aria-label="Delete Preset"
      title="Delete this preset"
      onclick={() => remove(current).catch(notices.report)}
    />
  {:else}
    <Button
      icon="plus"
      aria-label="Save Preset"
      title="Save these settings as a preset"
      disabled={!form.isValid}
      onclick={() => (isNaming = true)}
    />
  {/if}
</div>

{#if isNaming}
  <Dialog title="Save Preset" onclose={close}>
    <Field label="Name" bind:value={typedName} {problem} />
    {#snippet buttons(cancel)}
      <Button look="outlined" onclick={cancel}>Cancel</Button>
      <Button look="primary" type="submit" disabled={name === '' || problem !== undefined}>
        {presets.saved.some((preset) => preset.name === name) ? 'Replace' : 'Save'}
      </Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 164px) auto;
    align-items: center;
    gap: 2px;
  }
</style>
