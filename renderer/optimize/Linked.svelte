<!-- A sentence in which each address leads to its cell. -->
<script lang="ts">
  import { findReferences, formatAddress } from '../sheet/model/references.ts';
  import type { SheetModel } from '../sheet/model/sheet-model.svelte.ts';

  /** Addresses on the sheet named `home` are shown without it. */
  let { grid, text, home }: { grid: SheetModel; text: string; home?: string } = $props();

  const withSigns = (piece: string) => piece.replaceAll(' <= ', ' ≤ ').replaceAll(' >= ', ' ≥ ');
  const links = $derived(
    findReferences(`=${text}`).flatMap(({ sheetName, area, start, end }) => {
      const sheet = sheetName === undefined ? undefined : grid.cursor.sheetNamed(sheetName);
      const label = formatAddress({ sheetName: sheetName === home ? undefined : sheetName, area });
      return sheet ? { sheet: sheet.id, area, label, start: start - 1, end: end - 1 } : [];
    }),
  );
</script>

{#each links as link, index (index)}{withSigns(text.slice(links[index - 1]?.end, link.start))}<button
    type="button"
    title="Go to this cell"
    onclick={() => grid.navigation.goTo(link)}
  >
    {link.label}
  </button>{/each}{withSigns(text.slice(links.at(-1)?.end))}

<style>
  button {
    color: var(--accent);
    text-decoration: underline;
    text-underline-offset: 2px;
    cursor: pointer;
  }
</style>
