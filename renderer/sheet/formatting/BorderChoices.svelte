<script lang="ts" module>
  import type { BorderLine } from '../../../electron/api/formatting.ts';

  /** It stays as it was left, for the next border. */
  const pen = $state<{ line: BorderLine; color: string | undefined }>({ line: 'thin', color: undefined });
</script>

<script lang="ts">
  import type { BorderEdges } from '../../../electron/api/format-edits.ts';
  import Button from '../../controls/Button.svelte';
  import ColorGrid from './ColorGrid.svelte';

  const EDGES: Record<BorderEdges, readonly [label: string, path: string]> = {
    all: ['All borders', 'M2.5 2.5h12v12h-12zM8.5 2.5v12M2.5 8.5h12'],
    outside: ['Outside border', 'M2.5 2.5h12v12h-12z'],
    inside: ['Inside borders', 'M8.5 2v13M2 8.5h13'],
    top: ['Top border', 'M2 2.5h13'],
    bottom: ['Bottom border', 'M2 14.5h13'],
    left: ['Left border', 'M2.5 2v13'],
    right: ['Right border', 'M14.5 2v13'],
  };
  const LINES = {
    thin: '1px solid',
    medium: '2px solid',
    thick: '3px solid',
    double: '3px double',
    dashed: '1px dashed',
    dotted: '1px dotted',
  } satisfies Partial<Record<BorderLine, string>>;

  let { ondraw }: { ondraw: (edges: BorderEdges, border: string | null) => void } = $props();
  const border = $derived(pen.color ? `${pen.line} ${pen.color}` : pen.line);
</script>

{#snippet choice(label: string, path: string, onclick: () => void)}
  <Button aria-label={label} title={label} {onclick}>
    <svg viewBox="0 0 17 17" width="17" height="17" aria-hidden="true">
      <path class="ghost" d={EDGES.all[1]} /><path d={path} />
    </svg>
  </Button>
{/snippet}

<div role="group" aria-label="Edges">
  {#each Object.entries(EDGES) as [edges, [label, path]] (edges)}
    {@render choice(label, path, () => ondraw(edges as BorderEdges, border))}
  {/each}
  {@render choice('No borders', '', () => ondraw('all', null))}
</div>
<hr />
<div role="group" aria-label="Line">
  {#each Object.entries(LINES) as [line, sample] (line)}
    <Button
      aria-label={line}
      title={line}
      aria-pressed={pen.line === line}
      onclick={() => (pen.line = line as BorderLine)}
    >
      <span style:border-top={sample}></span>
    </Button>
  {/each}
</div>
<ColorGrid none="Automatic" chosen={pen.color} onchoose={(color: string | null) => (pen.color = color ?? undefined)} />

<style>
  div {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    width: 246px;
    padding: 2px;
  }
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
  }
  .ghost {
    opacity: 0.2;
  }
  span {
    width: 24px;
  }
  hr {
    margin: 5px -5px;
    border: 0;
    border-top: 1px solid var(--border);
  }
</style>
