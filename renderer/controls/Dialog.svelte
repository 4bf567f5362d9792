<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    wide?: boolean;
    /** Runs after the dialog has closed and given the focus back. */
    onclose: (submitted: boolean) => void;
    /** With this, submitting the form leaves the dialog open. */
    onsubmit?: () => unknown;
    children: Snippet;
    buttons: Snippet<[cancel: () => void]>;
  }

  let { title, wide = false, onclose, onsubmit, children, buttons }: Props = $props();
  let dialog: HTMLDialogElement;

  $effect(() => {
    dialog.showModal();
    // Typing replaces what the first field holds, as when one tabs into it.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
  });

  export function close(submitted = false) {
    dialog.close();
    onclose(submitted);
  }
</script>

<dialog
  bind:this={dialog}
  class={{ wide }}
  aria-label={title}
  oncancel={(event) => {
    event.preventDefault();
    close();
  }}
>
  <form
    onsubmit={(event) => {
      event.preventDefault();
      if (onsubmit) onsubmit();
      else close(true);
    }}
  >
    <h2>{title}</h2>
    {@render children()}
    <footer>{@render buttons(() => close())}</footer>
  </form>
</dialog>

<style>
  dialog {
    width: 560px;
    margin-top: 14vh;
    padding: 20px;
    border: 1px solid var(--border);
    border-radius: 12px;
    background: var(--raised);
    box-shadow: var(--shadow);
    color: inherit;
  }
  .wide {
    width: 780px;
  }
  dialog::backdrop {
    background: #0a0c1250;
  }
  h2 {
    margin: 0 0 12px;
    font-size: 15px;
    font-weight: 620;
  }
  footer {
    display: flex;
    justify-content: flex-end;
    gap: 8px;
    margin-top: 18px;
  }
</style>
