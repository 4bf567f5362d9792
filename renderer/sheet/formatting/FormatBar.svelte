<script lang="ts">
  import type { ActionId } from '../../../electron/api/actions.ts';
  import { DEFAULT_FONT, DEFAULT_FONT_SIZE } from '../../../electron/api/formatting.ts';
  import Button from '../../controls/Button.svelte';
  import Icon from '../../controls/Icon.svelte';
  import type { IconName } from '../../controls/icons.ts';
  import type { Actions } from '../../shell/actions.ts';
  import type { Picker as PickerName } from '../model/formatting.svelte.ts';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import Picker from './Picker.svelte';
  import Question from './Question.svelte';

  let { model, actions }: { model: SheetModel; actions: Actions } = $props();
  const { cursor, formatting } = $derived(model);
  const { style, picker, question } = $derived(formatting);
  const hiddenSheets = $derived(cursor.sheets.filter(({ view }) => view?.hidden).length);
  let bar = $state<HTMLElement>();
  let open = $state<{ close: () => void }>();
  const opener = $derived(picker && bar?.querySelector<HTMLElement>(`[name=${picker}]`));

  const nameOf = (id: ActionId) => actions.entry(id).label.replace('…', '');
  const titleOf = (id: ActionId, hint = actions.entry(id).hint) => (hint ? `${nameOf(id)} (${hint})` : nameOf(id));
</script>

{#snippet tool(id: ActionId, icon: IconName)}
  {const { disabled, checked } = $derived(actions.entry(id))}
  <Button
    {icon}
    {disabled}
    aria-label={nameOf(id)}
    aria-pressed={checked}
    title={titleOf(id)}
    onclick={() => actions.run(id)}
  />
{/snippet}

{#snippet opens(id: PickerName, face: { icon?: IconName; text?: string; color?: string })}
  <Button
    name={id}
    aria-label={nameOf(id)}
    aria-haspopup="true"
    aria-expanded={picker === id}
    title={titleOf(id)}
    disabled={actions.entry(id).disabled}
    onclick={() => (picker === id ? open?.close() : actions.run(id))}
  >
    <span class={['face', id]} style:--color={face.color}>
      {#if face.icon}<Icon name={face.icon} />{:else}{face.text}{/if}
    </span>
    <Icon name="chevronDown" size={12} />
  </Button>
{/snippet}

<div bind:this={bar} role="toolbar" aria-label="Format">
  {@render opens('font', { text: style.font ?? DEFAULT_FONT })}
  {@render opens('fontSize', { text: style.size ?? String(DEFAULT_FONT_SIZE) })}
  <hr />
  {@render tool('bold', 'bold')}
  {@render tool('italic', 'italic')}
  {@render tool('underline', 'underline')}
  {@render tool('strike', 'strike')}
  <hr />
  {@render opens('textColor', { icon: 'letter', color: style.color ?? 'var(--text)' })}
  {@render opens('fillColor', { icon: 'bucket', color: style.fill ?? 'var(--border)' })}
  {@render opens('borders', { icon: 'borders' })}
  <hr />
  {@render tool('alignLeft', 'alignLeft')}
  {@render tool('alignCenter', 'alignCenter')}
  {@render tool('alignRight', 'alignRight')}
  {@render opens('alignment', { icon: 'alignMiddle' })}
  {@render tool('wrap', 'wrap')}
  {@render tool('mergeCells', 'merge')}
  <hr />
  {@render tool('freezePanes', 'freeze')}
  {@render tool('clearFormats', 'eraser')}
  <span class="gap"></span>
  {#if hiddenSheets > 0}
    {@render opens('unhideSheet', { text: `${hiddenSheets} hidden ${hiddenSheets === 1 ? 'sheet' : 'sheets'}` })}
  {/if}
</div>

{#if picker && opener}
  {#key picker}<Picker bind:this={open} {model} {actions} {picker} {opener} />{/key}
{/if}
{#if question}<Question {model} {question} />{/if}

<style>
  div {
    display: flex;
    align-items: center;
    gap: 2px;
    height: 34px;
    padding: 0 8px 6px;
    overflow-x: auto;
    scrollbar-width: none;
  }
  hr {
    height: 16px;
    margin: 0 6px;
    border: 0;
    border-left: 1px solid var(--border);
  }
  .gap {
    flex: 1;
  }
  .face {
    margin-right: -3px;
    text-align: left;
  }
  .face :global(svg) {
    display: block;
  }
  .font {
    width: 108px;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .fontSize {
    min-width: 20px;
  }
  .textColor,
  .fillColor {
    box-shadow: inset 0 -3px var(--color);
  }
  .unhideSheet {
    color: var(--muted);
  }
</style>
