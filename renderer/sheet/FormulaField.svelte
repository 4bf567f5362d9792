<!-- A text area with coloured references. The text is drawn by a copy behind it, which also gives it its size. -->
<script lang="ts">
  import type { HTMLTextareaAttributes } from 'svelte/elements';
  import { findReferences } from './model/references.ts';

  interface Props extends HTMLTextareaAttributes {
    text: string;
    colored: boolean;
    ontext: (text: string) => void;
    field?: HTMLTextAreaElement;
  }

  let { text, colored, ontext, field = $bindable(), ...attributes }: Props = $props();

  const pieces = $derived.by(() => {
    const pieces: { text: string; color?: string }[] = [];
    let done = 0;
    for (const { start, end, color } of colored ? findReferences(text) : []) {
      pieces.push(
        { text: text.slice(done, start) },
        { text: text.slice(start, end), color: `var(--reference-${color})` },
      );
      done = end;
    }
    // The zero-width space gives an empty last line its height.
    return [...pieces, { text: `${text.slice(done)}\u200b` }];
  });
</script>

<div class="field">
  <div class="copy" aria-hidden="true">
    {#each pieces as piece, index (index)}<span style:color={piece.color}>{piece.text}</span>{/each}
  </div>
  <textarea
    bind:this={field}
    bind:value={() => text, ontext}
    rows="1"
    spellcheck="false"
    autocomplete="off"
    autocapitalize="off"
    {...attributes}></textarea>
</div>

<style>
  .field {
    position: relative;
    line-height: 19px;
  }
  .copy,
  textarea {
    padding: var(--field-padding);
    font-kerning: none;
    font-variant-ligatures: none;
    white-space: break-spaces;
    overflow-wrap: anywhere;
  }
  textarea {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    overflow: hidden;
    border: 0;
    outline: none;
    background: none;
    color: transparent;
    caret-color: var(--text);
    resize: none;
  }
  textarea::selection {
    background: color-mix(in srgb, var(--accent) 28%, transparent);
    color: transparent;
  }
</style>
