<!-- Notices, and the progress of whatever is taking a while. -->
<script lang="ts">
  import Button from '../controls/Button.svelte';
  import Icon from '../controls/Icon.svelte';
  import Meter from '../controls/Meter.svelte';
  import type { Session } from '../session/session.svelte.ts';

  let { session }: { session: Session } = $props();
  const { notices, progress } = $derived(session);
</script>

<div class="stack">
  {#each notices.list as notice (notice)}
    <div class={['card', notice.tone]} role={notice.tone === 'problem' ? 'alert' : 'status'}>
      <Icon name={notice.tone === 'problem' ? 'warning' : 'info'} />
      <p>{notice.text}</p>
      {#each [notice.action, notice.alternative].filter((choice) => choice !== undefined) as choice (choice)}
        <Button
          look={choice === notice.action ? 'outlined' : 'quiet'}
          onclick={() => {
            choice.run();
            notices.dismiss(notice);
          }}
        >
          {choice.label}
        </Button>
      {/each}
      <Button icon="close" aria-label="Dismiss" onclick={() => notices.dismiss(notice)} />
    </div>
  {/each}

  {#if progress ?? session.unconfirmed > 0}
    <div class="card progress">
      <label>
        <span>{progress?.label ?? 'Working'}…</span>
        <Meter fraction={progress?.fraction ?? 0} />
      </label>
      <Button look="outlined" onclick={() => session.cancel()}>Cancel</Button>
    </div>
  {/if}
</div>

<style>
  .stack {
    position: fixed;
    inset: auto 0 88px;
    z-index: 10;
    display: grid;
    justify-items: center;
    gap: 8px;
    pointer-events: none;
  }
  /* Out of the way of a cell that is being typed in. */
  :global(body:has([data-typing-low])) .stack {
    inset: 150px 0 auto;
  }
  .card {
    display: flex;
    align-items: center;
    gap: 10px;
    max-width: min(640px, 90vw);
    padding: 7px 8px 7px 14px;
    border: 1px solid var(--border);
    border-radius: 10px;
    background: var(--raised);
    box-shadow: var(--shadow);
    pointer-events: auto;
    animation: rise 0.14s ease-out backwards;
  }
  .problem > :global(svg) {
    color: var(--danger);
  }
  .info > :global(svg) {
    color: var(--accent);
  }
  p {
    margin: 4px 0;
    overflow-wrap: anywhere;
  }
  /* Work that ends within the delay never shows a card. */
  .progress {
    gap: 16px;
    padding: 12px 14px;
    animation-delay: 0.5s;
  }
  label {
    display: grid;
    gap: 7px;
    width: 320px;
  }
  label span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  @keyframes rise {
    from {
      visibility: hidden;
      opacity: 0;
      translate: 0 8px;
    }
  }
</style>
