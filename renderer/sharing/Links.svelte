<!-- The links to a shared workbook, and the making of another. -->
<script lang="ts">
  import { MAX_NAME_LENGTH, type Access, type Link } from '../../electron/api/sharing.ts';
  import Badge from '../controls/Badge.svelte';
  import Button from '../controls/Button.svelte';
  import Field from '../controls/Field.svelte';
  import type { Session } from '../session/session.svelte.ts';
  import OnEnter from './OnEnter.svelte';
  import { ACCESS_LABELS } from './people.ts';

  interface Props {
    session: Session;
    links: readonly Link[];
    attempt: (work: Promise<unknown>) => void;
  }

  let { session, links, attempt }: Props = $props();
  let label = $state('');
  let access = $state<Access>('write');
  let copied = $state<string>();
  /** The link that one more click revokes. */
  let doomed = $state<string>();

  function add() {
    attempt(session.request('sharing.addLink', { access, label: label.slice(0, MAX_NAME_LENGTH) }));
    label = '';
  }

  async function copy({ id, url }: Link) {
    try {
      await navigator.clipboard.writeText(url);
      copied = id;
    } catch {
      throw new Error('The browser does not let this page copy; select the link and press Ctrl+C.');
    }
  }
</script>

<div class="new">
  <OnEnter run={add}>
    <Field label="New link for" placeholder="A name to know it by" bind:value={label} />
    <Field label="Access" choices={ACCESS_LABELS} bind:value={access} />
    <Button look={links.length === 0 ? 'primary' : 'outlined'} onclick={add}>Create Link</Button>
  </OnEnter>
</div>

{#if links.length > 0}
  <ul aria-label="Links">
    {#each links as link (link.id)}
      {const name = $derived(link.label || `Link ${link.id}`)}
      <li>
        <b title={name}>{name}</b>
        <Badge tone={link.access === 'write' ? 'accent' : 'muted'}>{ACCESS_LABELS[link.access]}</Badge>
        <input
          class="box"
          readonly
          aria-label="Address of {name}"
          value={link.url}
          onfocus={({ currentTarget }) => currentTarget.select()}
        />
        <Button
          icon={copied === link.id ? 'check' : 'copy'}
          aria-label="{copied === link.id ? 'Copied' : 'Copy'} {name}"
          title="Copy the link"
          onclick={() => attempt(copy(link))}
        />
        {const isDoomed = $derived(doomed === link.id)}
        <Button
          look={isDoomed ? 'danger' : 'quiet'}
          aria-label="Revoke {name}{isDoomed ? ' for good' : ''}"
          title="Whoever has this link is disconnected, and cannot come back"
          onclick={() => (isDoomed ? attempt(session.request('sharing.revoke', { id: link.id })) : (doomed = link.id))}
        >
          {isDoomed ? 'Revoke for Good' : 'Revoke'}
        </Button>
      </li>
    {/each}
  </ul>
{/if}

<style>
  .new {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 120px auto;
    align-items: end;
    gap: 8px;
  }
  ul {
    display: grid;
    grid-template-columns: minmax(0, 96px) auto minmax(0, 1fr) auto auto;
    gap: 6px;
    max-height: 176px;
    margin: 0;
    padding: 0;
    overflow-y: auto;
  }
  li {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: center;
    justify-items: start;
  }
  b {
    max-width: 100%;
    overflow: hidden;
    font-weight: 550;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  input {
    color: var(--muted);
    font-size: 12px;
    text-overflow: ellipsis;
  }
</style>
