<!-- When to give way. Each change holds at once. -->
<script lang="ts">
  import { yieldSettings, type YieldSettings } from '../../electron/api/yielding.ts';
  import Select from '../controls/Select.svelte';
  import type { Session } from '../session/session.svelte.ts';
  import { isDesktop } from '../session/transport.ts';
  import Slider from './Slider.svelte';

  const IDLE_MINUTES = [1, 2, 5, 10, 30, 60];
  const { ceiling, reserve, temperatureLimit } = yieldSettings.shape;
  const bounds = ({ minValue, maxValue }: typeof ceiling) => ({ min: minValue!, max: maxValue! });
  const degrees = bounds(temperatureLimit.unwrap());
  /** The slider's last stop. */
  const NO_LIMIT = degrees.max + 1;

  let { session, settings }: { session: Session; settings: YieldSettings } = $props();
  const configure = (change: Partial<YieldSettings>) =>
    session.request('mining.configure', change).catch(session.notices.report);

  const waits = $derived(
    Object.fromEntries([...IDLE_MINUTES, settings.idleMinutes].map((wait) => [wait, `${wait} min`])),
  );
</script>

<Slider
  label="Ceiling on other programs’ load"
  hint="Miners and solver jobs give way while other programs put more load than this on the GPU."
  {...bounds(ceiling)}
  value={settings.ceiling}
  words={(value: number) => `${value}%`}
  onchange={(ceiling: number) => configure({ ceiling })}
/>
<Slider
  label="Memory left free"
  hint="The share of the GPU’s memory that is kept free for other programs."
  {...bounds(reserve)}
  value={settings.reserve}
  words={(value: number) => `${value}%`}
  onchange={(reserve: number) => configure({ reserve })}
/>
<Slider
  label="Temperature limit"
  hint="Work rests when the GPU is this hot, until it has cooled. Slide to the end for no limit."
  min={degrees.min}
  max={NO_LIMIT}
  value={settings.temperatureLimit ?? NO_LIMIT}
  words={(value: number) => (value === NO_LIMIT ? 'None' : `${value} °C`)}
  onchange={(value: number) => configure({ temperatureLimit: value === NO_LIMIT ? null : value })}
/>
<div title="Idle means no use of the keyboard or mouse {isDesktop ? 'in any program' : 'on any page of this server'}.">
  <label>
    <input
      type="checkbox"
      checked={settings.onlyWhenIdle}
      onchange={async ({ currentTarget: box }) => {
        await configure({ onlyWhenIdle: box.checked });
        box.checked = settings.onlyWhenIdle;
      }}
    />
    Mine only when idle
  </label>
  <Select
    aria-label="Idle time"
    disabled={!settings.onlyWhenIdle}
    choices={waits}
    bind:value={() => String(settings.idleMinutes), (wait: string) => configure({ idleMinutes: Number(wait) })}
  />
</div>

<style>
  div,
  label {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 7px;
    white-space: nowrap;
  }
  input {
    margin: 0;
    accent-color: var(--accent);
  }
</style>
