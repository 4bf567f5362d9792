<!-- What opens below a button of the format bar. -->
<script lang="ts">
  import type { BorderEdges } from '../../../electron/api/format-edits.ts';
  import { DEFAULT_FONT, DEFAULT_FONT_SIZE, FONT_SIZES } from '../../../electron/api/formatting.ts';
  import Menu from '../../controls/Menu.svelte';
  import { anchorBelow, type MenuGroups } from '../../controls/menu.ts';
  import Popup from '../../controls/Popup.svelte';
  import type { Actions } from '../../shell/actions.ts';
  import type { Picker } from '../model/formatting.svelte.ts';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import BorderChoices from './BorderChoices.svelte';
  import ColorGrid from './ColorGrid.svelte';

  /** Those that nearly every reader of an exported file will have. */
  const FONTS = [DEFAULT_FONT, 'Arial', 'Cambria', 'Courier New', 'Georgia', 'Times New Roman', 'Verdana'];

  interface Props {
    model: SheetModel;
    actions: Actions;
    picker: Picker;
    opener: HTMLElement;
  }

  let { model, actions, picker, opener }: Props = $props();
  const { cursor, formatting } = $derived(model);
  const at = $derived(anchorBelow(opener));
  const onclose = () => (formatting.picker = undefined);
  let panel = $state<{ close: () => void }>();

  export const close = () => panel?.close();

  const choices = (aspect: 'font' | 'size', values: readonly (string | number)[], held: string) =>
    [...new Set([...values.map(String), held])].map((value) => ({
      label: value,
      checked: value === held,
      run: () => formatting.set(aspect, value),
    }));

  function menuOf(picker: Picker): MenuGroups | undefined {
    const { font = DEFAULT_FONT, size = String(DEFAULT_FONT_SIZE) } = formatting.style;
    switch (picker) {
      case 'font':
        return [choices('font', FONTS, font)];
      case 'fontSize':
        return [choices('size', FONT_SIZES, size), ...actions.menu([['growFont', 'shrinkFont']])];
      case 'alignment':
        return actions.menu([
          ['alignLeft', 'alignCenter', 'alignRight'],
          ['alignTop', 'alignMiddle', 'alignBottom'],
          ['indent', 'outdent', 'turnText'],
        ]);
      case 'unhideSheet': {
        const hidden = cursor.sheets.filter(({ view }) => view?.hidden);
        return [hidden.map(({ id, name }) => ({ label: name, run: () => formatting.unhideSheet(id) }))];
      }
      default:
        return undefined;
    }
  }
  const groups = $derived(menuOf(picker));

  /** After the popup has taken the focus for itself. */
  const focusFirst = (content: HTMLElement) =>
    queueMicrotask(() => content.querySelector<HTMLElement>('button:not([tabindex="-1"])')?.focus());
</script>

{#if groups}
  <Menu bind:this={panel} {groups} {at} {opener} {onclose} />
{:else}
  <Popup bind:this={panel} role="dialog" aria-label={opener.ariaLabel} {at} {opener} {onclose}>
    <div {@attach focusFirst}>
      {#if picker === 'borders'}
        <BorderChoices
          ondraw={(edges: BorderEdges, border: string | null) => {
            formatting.apply({ kind: 'borders', edges, border });
            close();
          }}
        />
      {:else}
        {const aspect = $derived(picker === 'textColor' ? 'color' : 'fill')}
        <ColorGrid
          none={aspect === 'color' ? 'Automatic' : 'No Fill'}
          chosen={formatting.style[aspect]}
          onchoose={(color: string | null) => {
            formatting.set(aspect, color);
            close();
          }}
        />
      {/if}
    </div>
  </Popup>
{/if}
