<script lang="ts">
  import type { Snippet } from 'svelte';
  import FactList from '../controls/FactList.svelte';
  import Icon from '../controls/Icon.svelte';
  import type { IconName } from '../controls/icons.ts';

  interface Props {
    icon: IconName;
    kind: string;
    name: string;
    /** Whether it did the last recalculation. */
    inUse?: boolean;
    facts: Readonly<Record<string, string>>;
    children?: Snippet;
  }

  let { icon, kind, name, inUse = false, facts, children }: Props = $props();
</script>

<article class="card" aria-label={kind}>
  <header>
    <span class="icon"><Icon name={icon} size={20} /></span>
    <div>
      <p>{kind}</p>
      <h2>{name}</h2>
    </div>
    {#if inUse}<span class="badge">Ran the last recalculation</span>{/if}
  </header>
  <div class="facts"><FactList {facts} /></div>
  {@render children?.()}
</article>

<style>
  article {
    padding: 18px 20px;
  }
  header {
    display: flex;
    align-items: center;
    gap: 14px;
  }
  .icon {
    display: grid;
    flex: none;
    place-items: center;
    width: 40px;
    height: 40px;
    border-radius: 10px;
    background: var(--accent-wash);
    color: var(--accent);
  }
  p {
    margin: 0;
    color: var(--muted);
    font-size: 12px;
  }
  h2 {
    margin: 0;
    font-size: 15px;
    font-weight: 600;
  }
  .badge {
    margin-left: auto;
    padding: 2px 9px;
    border-radius: 10px;
    background: color-mix(in srgb, var(--good) 13%, transparent);
    color: var(--good);
    font-size: 12px;
    font-weight: 550;
    white-space: nowrap;
  }
  .facts {
    margin: 16px 0 0 54px;
  }
</style>
