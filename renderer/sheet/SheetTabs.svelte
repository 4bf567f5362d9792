<script lang="ts">
  import type { SheetState } from '../../electron/api/workbook.ts';
  import Button from '../controls/Button.svelte';
  import type { Anchor } from '../controls/menu.ts';
  import type { SheetModel } from './model/sheet-model.svelte.ts';

  let { model, onmenu }: { model: SheetModel; onmenu: (at: Anchor) => void } = $props();
  const { cursor, editor, navigation, operations } = $derived(model);
  const current = $derived(cursor.sheet.id);

  function finishRenaming({ id, name }: SheetState, typed: string) {
    if (model.renaming !== id) return;
    model.renaming = undefined;
    if (typed !== name) operations.renameSheet(id, typed);
  }

  function takeFocus(input: HTMLInputElement) {
    input.focus();
    input.select();
  }
</script>

<nav>
  <div role="tablist" aria-label="Sheets" onwheel={({ currentTarget, deltaY }) => (currentTarget.scrollLeft += deltaY)}>
    {#each cursor.tabs as sheet (sheet.id)}
      {#if model.renaming === sheet.id}
        <input
          aria-label="Sheet name"
          value={sheet.name}
          spellcheck="false"
          {@attach takeFocus}
          onblur={({ currentTarget }) => finishRenaming(sheet, currentTarget.value)}
          onkeydown={(event) => {
            if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
            event.preventDefault();
            if (event.key === 'Escape') model.renaming = undefined;
            editor.focusGrid();
          }}
        />
      {:else}
        <button
          role="tab"
          aria-selected={sheet.id === current}
          {@attach (tab: HTMLElement) => {
            if (sheet.id === current) tab.scrollIntoView({ inline: 'nearest', block: 'nearest' });
          }}
          onclick={() => navigation.showSheet(sheet.id)}
          ondblclick={() => {
            if (!editor.entry) model.renaming = sheet.id;
          }}
          oncontextmenu={(event) => {
            event.preventDefault();
            editor.commit();
            navigation.showSheet(sheet.id);
            onmenu({ x: event.clientX, y: event.clientY });
          }}
        >
          {sheet.name}
        </button>
      {/if}
    {/each}
  </div>
  <Button
    icon="plus"
    aria-label="New sheet"
    title="New sheet (Shift+F11)"
    onclick={() => {
      editor.commit();
      operations.addSheet();
    }}
  />
</nav>

<style>
  nav {
    display: flex;
    align-items: center;
    gap: 4px;
    height: 34px;
    padding: 0 8px;
    color: var(--muted);
  }
  [role='tablist'] {
    display: flex;
    gap: 2px;
    padding: 2px;
    overflow-x: auto;
    scrollbar-width: none;
  }
  [role='tab'],
  input {
    flex: none;
    height: 26px;
    padding: 0 14px;
    border-radius: 6px;
    font-weight: 520;
    white-space: pre;
  }
  [role='tab']:hover {
    background: var(--hover);
  }
  [role='tab'][aria-selected='true'] {
    background: var(--accent-wash);
    color: var(--accent);
  }
  input {
    min-width: 90px;
    border: 0;
    background: var(--surface);
    color: var(--text);
    field-sizing: content;
  }
</style>
