<script lang="ts">
  import type { CheckpointRef, ExportFormat, Job } from '../../electron/api/jobs.ts';
  import MenuButton from '../controls/MenuButton.svelte';
  import type { Shell } from '../shell/shell.svelte.ts';

  let { shell, job, checkpoint }: { shell: Shell; job: Job; checkpoint: CheckpointRef } = $props();
  const { session, files } = $derived(shell);

  function toFile(format: ExportFormat) {
    const [from, stem] = [checkpoint, job.title.replace(/(\.[a-z]+)+$/i, '')];
    files.export(`${stem} result.${format}`, (path, replace) =>
      session.request('jobs.export', { ...from, format, path, replace }),
    );
  }

  async function toSheet() {
    const { sheet } = await session.request('jobs.exportToSheet', checkpoint);
    shell.view = 'sheet';
    shell.sheet.navigation.goTo({ sheet, area: { top: 0, left: 0, bottom: 0, right: 0 } });
  }
</script>

<MenuButton
  label="Export"
  groups={[
    [
      ...(job.kind === 'covering' ? [{ label: 'As a Code File…', run: () => toFile('txt') }] : []),
      { label: 'As CSV…', run: () => toFile('csv') },
      { label: 'As JSON…', run: () => toFile('json') },
    ],
    [{ label: 'To a New Sheet', disabled: !session.workbook, run: () => void toSheet().catch(session.notices.report) }],
  ]}
/>
