<!-- How a workbook is to be shared. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { DEFAULT_SHARE_SETTINGS, type ShareSettings } from '../../electron/api/sharing.ts';
  import Button from '../controls/Button.svelte';
  import Disclosure from '../controls/Disclosure.svelte';
  import Field from '../controls/Field.svelte';
  import OnEnter from './OnEnter.svelte';

  let { settings, onstart }: { settings: ShareSettings; onstart: (settings: ShareSettings) => void } = $props();
  const last = untrack(() => settings);
  const reaches = {
    [last.address]: last.address,
    [DEFAULT_SHARE_SETTINGS.address]: 'This computer only',
    '0.0.0.0': 'The network, encrypted',
  };

  let address = $state(last.address);
  let port = $state(last.port === 0 ? '' : String(last.port));
  let publicName = $state(last.publicName ?? '');
  let certificate = $state(last.credentials?.certificate ?? '');
  let key = $state(last.credentials?.key ?? '');

  const problems = $derived({
    port: /^\d{0,5}$/.test(port) && Number(port) <= 65_535 ? undefined : 'A port is a number up to 65535.',
    publicName: /^[\w.:-]*$/.test(publicName) ? undefined : 'Give a host name or an address, and nothing else.',
    key: !certificate === !key ? undefined : 'A certificate and its key go together.',
  });
  const isSound = $derived(Object.values(problems).every((problem) => problem === undefined));

  function start() {
    if (!isSound) return;
    const credentials = certificate ? { certificate, key } : undefined;
    onstart({ address, port: Number(port), publicName: publicName || undefined, encrypt: last.encrypt, credentials });
  }
</script>

<OnEnter run={start}>
  <p>
    Whoever you give a link to can open this workbook in Warpsheet or a browser, and can reach nothing else of yours.
  </p>
  <div class="row">
    <Field label="Reachable from" choices={reaches} bind:value={address} />
    <Button look="primary" disabled={!isSound} onclick={start}>Start Sharing</Button>
  </div>
  <Disclosure label="Address and certificate" changed={[publicName, certificate].filter(Boolean).length}>
    <div class="fields">
      <Field
        label="Name in links"
        placeholder="This computer’s address"
        problem={problems.publicName}
        bind:value={publicName}
      />
      <Field label="Port" placeholder="Any free one" problem={problems.port} bind:value={port} />
      <Field label="Certificate file (PEM)" placeholder="Warpsheet’s own" bind:value={certificate} />
      <Field label="Key file (PEM)" placeholder="Warpsheet’s own" problem={problems.key} bind:value={key} />
    </div>
  </Disclosure>
</OnEnter>

<style>
  p {
    margin: 0;
    color: var(--muted);
  }
  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: end;
    gap: 8px;
  }
</style>
