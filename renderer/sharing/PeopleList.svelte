<script lang="ts">
  import { areaName } from '../../electron/api/grid.ts';
  import type { Person } from '../../electron/api/sharing.ts';
  import type { SheetArea } from '../../electron/api/workbook.ts';
  import type { Session } from '../session/session.svelte.ts';
  import Avatar from './Avatar.svelte';

  let { session, onchoose }: { session: Session; onchoose: (selection: SheetArea) => void } = $props();

  function placeOf({ selection }: Person): string {
    const sheet = session.workbook?.sheets.find(({ id }) => id === selection?.sheet);
    return selection && sheet ? `${sheet.name}!${areaName(selection.area)}` : '';
  }
</script>

<ul aria-label="People here">
  {#each session.people as person (person.id)}
    <li>
      <button type="button" onclick={() => person.selection && onchoose(person.selection)}>
        <Avatar {person} />
        <b>{person.name}</b>
        {#if person.access === 'read'}<small>viewing</small>{/if}
        <small class="place">{placeOf(person)}</small>
      </button>
    </li>
  {:else}
    <li><small>Nobody else is here.</small></li>
  {/each}
</ul>

<style>
  ul {
    max-height: 140px;
    margin: 0;
    padding: 0;
    overflow-y: auto;
    list-style: none;
  }
  button {
    display: flex;
    align-items: center;
    gap: 8px;
    width: 100%;
    padding: 4px 6px;
    border-radius: 7px;
  }
  button:hover {
    background: var(--hover);
  }
  b {
    font-weight: 550;
  }
  small {
    color: var(--muted);
    font-size: 12px;
  }
  .place {
    margin-left: auto;
    font-variant-numeric: tabular-nums;
  }
</style>
