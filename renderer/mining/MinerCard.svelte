<!-- A miner's name, what it is doing and how fast, and what can be done with it. -->
<script lang="ts">
  import { PACE_SECONDS, type ListedMiner, type Rate } from '../../electron/api/mining-desk.ts';
  import { YIELD_CAUSES, type MinerWish } from '../../electron/api/yielding.ts';
  import Button from '../controls/Button.svelte';
  import { figure } from '../controls/quantities.ts';
  import { ALGORITHM_NAMES } from '../jobs/wording.ts';
  import type { Session } from '../session/session.svelte.ts';
  import ActivityBadge from './ActivityBadge.svelte';
  import Figure from './Figure.svelte';
  import { RATE_WORDS, nameOf, perSecond } from './wording.ts';

  interface Props {
    session: Session;
    miner: ListedMiner;
    /** The one that is charted. */
    rate: Rate;
    onchoose: (rate: Rate) => void;
  }

  let { session, miner, rate, onchoose }: Props = $props();
  const { id, wish, yielding, status, pace, isOwn } = $derived(miner);
  const { best, target, coordinator } = $derived(status);
  let isAsking = $state(false);

  const situation = $derived.by(() => {
    if (wish === 'parked') return 'Parked: it holds nothing on its device, and stays connected until you start it.';
    if (wish === 'paused') return 'It keeps its work and its memory, and goes on from where it stood.';
    if (yielding) return `Giving way to ${YIELD_CAUSES[yielding.cause]}. ${yielding.reason}`;
    const work =
      coordinator === null ? 'of made-up problems, which earn nothing' : `for the coordinator at ${coordinator}`;
    return `${ALGORITHM_NAMES[status.algorithm]} ${work}.`;
  });
  const margin = $derived.by(() => {
    if (best === null || target === null) return 'In thousandths. Lower is better.';
    if (best === target) return 'Level with the target. A hit must be below it.';
    return `${figure(Math.abs(best - target))} ${best < target ? 'below' : 'short of'} the target, in thousandths. Lower is better.`;
  });

  async function steer(wish: MinerWish) {
    isAsking = true;
    await session.request('mining.steer', { id, wish }).catch(session.notices.report);
    isAsking = false;
  }
</script>

<article class="card" aria-label="Miner">
  <header>
    <h2 title="Process {miner.pid}">{nameOf(miner)}</h2>
    <span role="status" aria-label="State"><ActivityBadge {miner} /></span>
    <fieldset disabled={isAsking}>
      {#if wish === 'running'}
        <Button look="outlined" icon="pause" onclick={() => steer('paused')}>Pause</Button>
      {:else}
        <Button look="primary" icon="play" onclick={() => steer('running')}>Start</Button>
      {/if}
      <Button
        look="outlined"
        icon="stop"
        disabled={wish === 'parked'}
        title={isOwn ? 'End the practice' : 'Park the miner. A coordinator would restart one that exits.'}
        onclick={() => steer('parked')}
      >
        Stop
      </Button>
    </fieldset>
  </header>
  <p class="selectable">{situation}</p>
  <div class="figures">
    {#each Object.keys(RATE_WORDS) as Rate[] as name (name)}
      <Figure
        {...RATE_WORDS[name]}
        value={pace ? perSecond(pace[name]) : '–'}
        aside="{figure(status[name])} in all"
        choice={{
          isChosen: name === rate,
          hint: `Over the last ${PACE_SECONDS} seconds. Click to chart it.`,
          choose: () => onchoose(name),
        }}
      />
    {/each}
    <Figure
      title="Best energy"
      value={figure(best)}
      aside={target === null ? 'No target yet' : `Target ${figure(target)}`}
      meaning={margin}
      isGood={best !== null && target !== null && best < target}
    />
  </div>
</article>

<style>
  article {
    padding-bottom: 8px;
  }
  header,
  fieldset {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  h2 {
    margin: 0;
    overflow: hidden;
    font-size: 16px;
    font-weight: 620;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  p {
    margin: 2px 0 0;
    overflow-wrap: anywhere;
    color: var(--muted);
  }
  fieldset {
    margin: 0 0 0 auto;
    padding: 0;
    border: 0;
  }
  .figures {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 4px;
    margin: 10px -10px 0;
  }
  @container (width > 720px) {
    .figures {
      grid-template-columns: repeat(4, minmax(0, 1fr));
    }
  }
</style>
