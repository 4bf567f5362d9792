<script lang="ts">
  let { label, fraction }: { label?: string; fraction: number } = $props();
</script>

<progress aria-label={label} value={fraction}></progress>

<style>
  progress {
    display: block;
    width: 100%;
    height: 4px;
    overflow: hidden;
    border: 0;
    border-radius: 2px;
    appearance: none;
    background: var(--border);
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--accent);
    transition: width 0.12s linear;
  }
  progress::-moz-progress-bar {
    background: var(--accent);
  }
</style>
