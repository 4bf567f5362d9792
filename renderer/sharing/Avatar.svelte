<script lang="ts">
  import type { Person } from '../../electron/api/sharing.ts';
  import { colourOf, initialsOf } from './people.ts';

  let { person }: { person: Person } = $props();
</script>

<span aria-hidden="true" title={person.name} style:background={colourOf(person)}>{initialsOf(person)}</span>

<style>
  span {
    display: grid;
    flex: none;
    place-items: center;
    width: 22px;
    height: 22px;
    border-radius: 50%;
    color: #ffffff;
    font-size: 10px;
    font-weight: 620;
  }
</style>
