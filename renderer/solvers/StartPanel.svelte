<!-- The frame around the form of any kind of job. It looks at the draft as it changes, and starts it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Plan, Preview } from '../../electron/api/jobs.ts';
  import Button from '../controls/Button.svelte';
  import Note from '../controls/Note.svelte';
  import { BACKEND_NAMES } from '../jobs/wording.ts';
  import { Answer } from '../session/answer.svelte.ts';
  import type { Shell } from '../shell/shell.svelte.ts';
  import type { Draft } from './draft.svelte.ts';

  interface Props {
    shell: Shell;
    draft: Draft;
    /** On the button. */
    action: string;
    /** A sentence on how it would be solved. */
    outline: (plan: Plan) => string;
    /** Is given what was learnt of the problem, or why it cannot be read. */
    children: Snippet<[preview: Preview | undefined, problem: string | undefined]>;
  }

  let { shell, draft, action, outline, children }: Props = $props();
  const { session, jobs } = $derived(shell);
  const { form, starts } = $derived(draft);
  let isStarting = $state(false);

  const answer = new Answer(() => [draft.request, draft.edition, starts.edition, session.connection], lookAtDraft);
  const preview = $derived(answer.value?.edition === draft.edition ? answer.value.preview : undefined);
  const plan = $derived(preview?.plan);
  const refusal = $derived(plan && 'refusal' in plan ? plan.refusal : undefined);
  const isSending = $derived(starts.name !== undefined && starts.path === undefined);
  const canStart = $derived(plan !== undefined && refusal === undefined && form.isValid && !isSending && !isStarting);

  /** Another page's change of file cancels this page's preview too, and it is then asked for again. */
  async function lookAtDraft(): Promise<{ edition: number; preview: Preview } | undefined> {
    const { edition } = draft;
    while (draft.request && edition === draft.edition) {
      session.previewFraction = 0;
      const preview = await session.request('jobs.preview', draft.request);
      if (preview) return { edition, preview };
    }
    return undefined;
  }

  async function start() {
    if (!canStart || !draft.request) return;
    isStarting = true;
    // The form already shows the notes on how the file is read.
    await jobs.perform(session.request('jobs.start', draft.request).then(({ id }) => ({ id, notes: [] })));
    isStarting = false;
  }

  function onkeydown({ key, target }: KeyboardEvent) {
    if (key === 'Enter' && target instanceof HTMLInputElement && !target.closest('dialog')) void start();
  }
</script>

<div class="form-body" role="presentation" {onkeydown}>
  {@render children(preview, answer.isPending ? undefined : answer.problem)}
</div>

<footer class="form-footer">
  {#if !form.isValid}
    <Note tone="problem">A setting needs correcting.</Note>
  {:else if refusal !== undefined}
    <Note tone="problem">{refusal}</Note>
  {:else if plan && 'facts' in plan && plan.facts.queue !== undefined}
    <Note tone="info">The workers on {plan.facts.queue} will search, and each result is verified here.</Note>
  {:else if plan && 'facts' in plan}
    <Note tone="good"><b>Fits the {BACKEND_NAMES[plan.backend]}.</b> {outline(plan)} {plan.cpuReason}</Note>
  {/if}
  <Button look="primary" icon="play" disabled={!canStart} onclick={start}>{isStarting ? 'Starting…' : action}</Button>
</footer>

<style>
  .form-body {
    padding-top: 2px;
  }
  /* The heading of a part of the form, with room for its presets. */
  .form-body > :global(header) {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
  }
  .form-body > :global(header:not(:first-child)) {
    margin-top: 4px;
    padding-top: 14px;
    border-top: 1px solid var(--border);
  }
  b {
    font-weight: 560;
  }
</style>
