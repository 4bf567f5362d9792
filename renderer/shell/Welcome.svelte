<!-- Where to begin. It fills the window, except on the first start, when it stands beside the example. -->
<script lang="ts">
  import icon from '../../assets/icon.svg';
  import { EXAMPLE_NAMES, EXAMPLES, type ExampleName } from '../../electron/api/examples.ts';
  import Button from '../controls/Button.svelte';
  import Icon from '../controls/Icon.svelte';
  import type { IconName } from '../controls/icons.ts';
  import { moment } from '../controls/quantities.ts';
  import { Answer } from '../session/answer.svelte.ts';
  import type { Shell } from './shell.svelte.ts';

  const MAX_RECENT = 6;
  const ICONS: Record<ExampleName, IconName> = {
    portfolio: 'percent',
    roster: 'people',
    knapsack: 'cube',
    maxCut: 'graph',
    mortgages: 'bolt',
  };

  let { shell, onclose }: { shell: Shell; onclose?: () => void } = $props();
  const { session, actions } = $derived(shell);
  const recent = new Answer(
    () => [session.connection, session.workbook?.path],
    () => session.request('app.recent', {}),
  );
  const others = $derived(recent.value?.filter(({ path }) => path !== session.workbook?.path).slice(0, MAX_RECENT));
  const focus = (section: HTMLElement) => section.focus();
  const isWaiting = $derived(!onclose && (session.progress !== null || session.connection !== 'online'));
</script>

<section aria-label="Welcome" tabindex="-1" {@attach shell.view === 'welcome' && focus}>
  <div class={['page', { isWaiting }]}>
    <header>
      <img src={icon} alt="" width="44" height="44" />
      <h1>Warpsheet</h1>
      {#if onclose}<Button icon="close" aria-label="Close the welcome screen" title="Close" onclick={onclose} />{/if}
    </header>
    <div class="start">
      <Button look="primary" icon="plus" onclick={() => actions.run('newWorkbook')}>New Workbook</Button>
      <Button look="outlined" onclick={() => actions.run('open')}>Open…</Button>
      <Button look="outlined" onclick={() => actions.run('openRecent')}>Recent…</Button>
    </div>
    <div class="list" role="group" aria-label="Examples">
      <h2>Examples</h2>
      {#each EXAMPLE_NAMES as name (name)}
        <button class="card" onclick={() => shell.openExample(name)}>
          <Icon name={ICONS[name]} size={20} />
          <span><b>{EXAMPLES[name].title}</b><small>{EXAMPLES[name].tip}</small></span>
        </button>
      {/each}
    </div>
    {#if others?.length}
      <div class="list recent" role="group" aria-label="Recent workbooks">
        <h2>Recent</h2>
        {#each others as { path, title, draft, openedAt } (path)}
          <button title={path} onclick={() => shell.open({ kind: 'file', path })}>
            <Icon name="file" size={18} />
            <span><b>{title}</b><small>{draft ? 'Draft, ' : ''}{moment(openedAt)}</small></span>
          </button>
        {/each}
      </div>
    {/if}
  </div>
</section>

<style>
  section {
    display: grid;
    height: 100%;
    overflow-y: auto;
    outline: none;
    container-type: inline-size;
  }
  .page {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 18px 36px;
    width: min(100%, 600px);
    margin: auto;
    padding: 20px;
  }
  @container (width > 860px) {
    .page:has(.recent) {
      grid-template-columns: minmax(0, 1fr) 250px;
      width: 860px;
    }
  }
  .isWaiting > :not(header) {
    visibility: hidden;
  }
  header,
  .start {
    display: flex;
    grid-column: 1 / -1;
    align-items: center;
    gap: 8px;
  }
  h1 {
    flex: 1;
    margin-left: 4px;
    font-size: 22px;
  }
  h2 {
    margin: 0;
    color: var(--muted);
    font-size: 13px;
    font-weight: 550;
  }
  .list {
    display: grid;
    align-content: start;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
  }
  .list button {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: 14px;
    color: var(--accent);
    text-align: left;
  }
  .card {
    padding: 11px 16px;
  }
  .card:hover {
    border-color: var(--accent);
  }
  .recent button {
    padding: 6px 8px;
    border-radius: 8px;
  }
  .recent button:hover {
    background: var(--hover);
  }
  b,
  small {
    display: block;
    overflow: hidden;
    color: var(--text);
    font-weight: 580;
    text-overflow: ellipsis;
  }
  small {
    color: var(--muted);
    font-size: 12px;
    font-weight: 400;
  }
</style>
