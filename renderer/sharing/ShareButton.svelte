<!-- The faces of those who are here, or an invitation to share. -->
<script lang="ts">
  import Button from '../controls/Button.svelte';
  import Icon from '../controls/Icon.svelte';
  import type { Shell } from '../shell/shell.svelte.ts';
  import Avatar from './Avatar.svelte';

  const MAX_FACES = 3;

  let { shell }: { shell: Shell } = $props();
  const { people } = $derived(shell.session);
  const { label, disabled } = $derived(shell.actions.entry('share'));
  const name = $derived(people.length === 0 ? label : `Also here: ${people.map(({ name }) => name).join(', ')}`);
</script>

<Button {disabled} aria-label={name} title={name} aria-haspopup="dialog" onclick={() => shell.actions.run('share')}>
  <span>
    {#each people.slice(0, MAX_FACES) as person (person.id)}<Avatar {person} />{:else}<Icon name="people" />{/each}
    {#if people.length > MAX_FACES}+{people.length - MAX_FACES}{/if}
  </span>
</Button>

<style>
  span {
    display: flex;
    align-items: center;
    gap: 2px;
    font-size: 12px;
  }
</style>
