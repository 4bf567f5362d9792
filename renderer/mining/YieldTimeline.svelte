<!-- When miners and solver jobs gave way: a lane for each cause, and the latest in words. -->
<script lang="ts">
  import type { Yield, YieldCause } from '../../electron/api/yielding.ts';
  import { timeSpan } from '../controls/quantities.ts';
  import Panel from './Panel.svelte';
  import { ago, spanFor, ticksOf } from './time-axis.ts';
  import { CAUSE_NAMES, timeOfDay } from './wording.ts';

  let { yields, now }: { yields: readonly Yield[]; now: number } = $props();

  const span = $derived(spanFor((now - (yields[0]?.from ?? now)) / 1000));
  const lanes = $derived(
    (Object.keys(CAUSE_NAMES) as YieldCause[])
      .map((cause) => ({ cause, bars: yields.filter((one) => one.cause === cause && place(one.until ?? now) > 0) }))
      .filter(({ bars }) => bars.length > 0),
  );

  /** In percent of the width. */
  const place = (time: number) => Math.max(0, 100 - (now - time) / (10 * span));
  const lengthOf = ({ from, until }: Yield) => timeSpan(((until ?? now) - from) / 1000) + (until ? '' : ' so far');
</script>

<Panel title="Timeline of yields" note={yields.length === 0 ? 'Nothing has had to give way yet.' : undefined}>
  {#if lanes.length > 0}
    <div class="lanes" role="img" aria-label="Yields by cause over the last {timeSpan(span)}">
      {#each lanes as { cause, bars } (cause)}
        <span>{CAUSE_NAMES[cause]}</span>
        <div class="lane">
          {#each bars as bar, index (index)}
            <i
              class={bar.hold}
              title="{timeOfDay(bar.from)}, {lengthOf(bar)}. {bar.reason}"
              style:right="{100 - place(bar.until ?? now)}%"
              style:width="{place(bar.until ?? now) - place(bar.from)}%"
            ></i>
          {/each}
        </div>
      {/each}
      <div class="ticks">
        {#each ticksOf(span) as tick (tick)}<span>{ago(tick)}</span>{/each}
      </div>
    </div>
  {/if}
  {#if yields.length > 0}
    <div class="scroller">
      <table class="figures">
        <thead>
          <tr>
            {#each ['Began', 'Cause', 'Who gave way', 'Gave up', 'Why'] as heading (heading)}
              <th class="words">{heading}</th>
            {/each}
            <th>For</th>
          </tr>
        </thead>
        <tbody>
          {#each yields.toReversed() as one, index (index)}
            <tr>
              <td class="words">{timeOfDay(one.from)}</td>
              <td class="words">{CAUSE_NAMES[one.cause]}</td>
              <td class="words who">{one.kind === 'job' ? `Job ${one.who}` : one.who}</td>
              <td class="words"><i class={one.hold}></i>{one.hold === 'released' ? 'Memory too' : 'Processors'}</td>
              <td class="words why">{one.reason}</td>
              <td>{lengthOf(one)}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {/if}
</Panel>

<style>
  .lanes {
    display: grid;
    grid-template-columns: 104px minmax(0, 1fr);
    align-items: center;
    gap: 4px 0;
    color: var(--muted);
    font-size: 12px;
  }
  .lane {
    position: relative;
    height: 14px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--chrome);
  }
  i {
    background: var(--reference-4);
  }
  .released {
    background: var(--reference-2);
  }
  .lane i {
    position: absolute;
    min-width: 2px;
    height: 100%;
  }
  td i {
    display: inline-block;
    width: 8px;
    height: 8px;
    margin-right: 5px;
    border-radius: 2px;
  }
  .ticks {
    display: flex;
    grid-column: 2;
    justify-content: space-between;
    font-size: 11px;
  }
  .ticks span {
    display: flex;
    justify-content: center;
    width: 0;
    white-space: nowrap;
  }
  .ticks :first-child {
    justify-content: start;
  }
  .ticks :last-child {
    justify-content: end;
  }
  .scroller {
    max-height: 220px;
    margin: 0 -10px;
    overflow: auto;
  }
  th {
    position: sticky;
    top: 0;
    background: var(--surface);
  }
  th,
  td {
    vertical-align: baseline;
    white-space: nowrap;
  }
  .who {
    max-width: 160px;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .why {
    width: 100%;
    min-width: 200px;
    color: var(--muted);
    white-space: normal;
  }
</style>
