<script lang="ts">
  import type { ActionId } from '../../electron/api/actions.ts';
  import Button from '../controls/Button.svelte';
  import Icon from '../controls/Icon.svelte';
  import type { IconName } from '../controls/icons.ts';
  import Menu from '../controls/Menu.svelte';
  import { anchorBelow } from '../controls/menu.ts';
  import { isDesktop, isGuest } from '../session/transport.ts';
  import ShareButton from '../sharing/ShareButton.svelte';
  import { FORMAT_ACTIONS, NUMBER_FORMATS } from '../sheet/number-formats.ts';
  import MenuBar from './MenuBar.svelte';
  import type { Shell } from './shell.svelte.ts';

  let { shell }: { shell: Shell } = $props();
  const { actions, session, sheet } = $derived(shell);
  let formatButton = $state<HTMLElement>();
  let formatMenu = $state<{ close: () => void }>();

  const isMining = $derived(session.mining?.miners.some(({ wish }) => wish === 'running'));
  const formats = $derived(FORMAT_ACTIONS.map((id) => ({ ...actions.entry(id), hint: NUMBER_FORMATS[id].sample })));
  const format = $derived(
    formats.find(({ checked }) => checked)?.label ?? (sheet.cells.lastDetail ? 'Custom' : 'General'),
  );

  function toggleFormatMenu({ currentTarget }: { currentTarget: HTMLElement }) {
    if (formatMenu) formatMenu.close();
    else formatButton = currentTarget;
  }
</script>

{#snippet tool(id: ActionId, icon: IconName)}
  {const { label, hint, disabled } = $derived(actions.entry(id))}
  <Button
    {icon}
    {disabled}
    aria-label={label}
    title={hint ? `${label} (${hint})` : label}
    onclick={() => actions.run(id)}
  />
{/snippet}

{#snippet view(id: ActionId, icon: IconName, busy = false)}
  {const { label, hint, checked } = $derived(actions.entry(id))}
  <button
    class={{ busy }}
    aria-label={label}
    aria-pressed={checked}
    title="{label} ({hint})"
    onclick={() => actions.run(id)}
  >
    <Icon name={icon} size={14} /><span>{label}</span>
  </button>
{/snippet}

<header>
  <div class="tools">
    {#if !isDesktop}
      <MenuBar {actions} />
      <hr />
    {/if}
    {@render tool('undo', 'undo')}
    {@render tool('redo', 'redo')}
    <hr />
    <Button
      aria-label="Number format"
      aria-haspopup="menu"
      aria-expanded={formatButton !== undefined}
      title={sheet.cells.lastDetail?.numberFormat ?? 'Number format'}
      disabled={formats[0]?.disabled}
      onclick={toggleFormatMenu}
    >
      <span class="format">{format}</span><Icon name="chevronDown" size={14} />
    </Button>
    <div class="extras">
      {@render tool('formatCurrency', 'currency')}
      {@render tool('formatPercent', 'percent')}
      <hr />
      {@render tool('fillDown', 'fillDown')}
      {@render tool('fillRight', 'fillRight')}
      {@render tool('autoSum', 'sum')}
      {@render tool('find', 'search')}
    </div>
    {#if !isGuest}{@render tool('optimize', 'target')}{/if}
  </div>
  <p title={session.workbook?.path}>{session.workbook?.title}</p>
  <div class="end">
    <ShareButton {shell} />
    {#if !isGuest}<nav aria-label="Views">
        {@render view('showSheet', 'grid')}
        {@render view('showDevices', 'chip')}
        {@render view('showSolvers', 'graph', shell.jobs.isBusy)}
        {@render view('showCheckpoints', 'history')}
        {@render view('showMining', 'cube', isMining)}
      </nav>{/if}
  </div>
</header>

{#if formatButton}
  <Menu
    bind:this={formatMenu}
    groups={[formats, ...actions.menu([['formatCustom']])]}
    at={anchorBelow(formatButton)}
    opener={formatButton}
    onclose={() => (formatButton = undefined)}
  />
{/if}

<style>
  header {
    display: grid;
    grid-template-columns: minmax(max-content, 1fr) minmax(0, auto) minmax(max-content, 1fr);
    align-items: center;
    gap: 16px;
    height: 42px;
    padding: 0 8px;
  }
  .tools,
  .extras {
    display: flex;
    align-items: center;
    gap: 2px;
  }
  @media (width < 900px) {
    .extras {
      display: none;
    }
  }
  hr {
    height: 16px;
    margin: 0 6px;
    border: 0;
    border-left: 1px solid var(--border);
  }
  .format {
    width: 92px;
    text-align: left;
  }
  p {
    margin: 0;
    overflow: hidden;
    font-weight: 580;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .end {
    display: flex;
    align-items: center;
    justify-self: end;
    gap: 6px;
  }
  nav {
    display: flex;
    padding: 2px;
    border-radius: 8px;
    background: var(--hover);
  }
  nav button {
    display: flex;
    align-items: center;
    gap: 6px;
    height: 24px;
    padding: 0 10px;
    border-radius: 6px;
    color: var(--muted);
    font-weight: 520;
  }
  @media (width < 1180px) {
    nav button[aria-pressed='false'] span {
      display: none;
    }
  }
  .busy :global(svg) {
    color: var(--accent);
    stroke-width: 2;
  }
  nav button:hover {
    color: var(--text);
  }
  nav button[aria-pressed='true'] {
    background: light-dark(var(--raised), #3a3e4a);
    box-shadow: 0 1px 2px #00000026;
    color: var(--text);
  }
</style>
