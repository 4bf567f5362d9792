/** A `serve` of its own, for the benchmarks that measure what a user feels. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Backend, ComputeOptions } from '../api/devices.ts';
import { distPath } from '../platform/paths.ts';
import { areaNamed } from '../workbook/authoring.ts';
import { SCREEN } from '../workbook/benchmarks/bench-sheet.ts';
import { checkScreen } from '../workbook/benchmarks/benchmarks.ts';
import { connect } from './serve/client.ts';

/** Runs one of our commands as a child, for as long as `holder` lasts. */
export function runCommand(
  args: readonly string[],
  { backend, device }: ComputeOptions,
  home: string,
  holder: AsyncDisposableStack,
) {
  const flags = ['--backend', backend, '--device', String(device)];
  const child = spawn(process.execPath, [...process.execArgv, distPath('cli.js'), ...args, ...flags], {
    env: { ...process.env, WARPSHEET_HOME: home },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  holder.defer(async () => {
    child.kill();
    await ended;
  });
  return { input: child.stdin, lines: createInterface({ input: child.stdout })[Symbol.asyncIterator]() };
}

/** Resolves with its address once the workbook is open. */
export async function startServing(
  args: readonly string[],
  compute: ComputeOptions,
  home: string,
  holder: AsyncDisposableStack,
): Promise<string> {
  const announcement = await runCommand(
    ['serve', ...args, '--json', '--port', '0'],
    compute,
    home,
    holder,
  ).lines.next();
  if (announcement.done) throw new Error('The server ended before it was ready');
  return (JSON.parse(announcement.value) as { url: string }).url;
}

/** Sets A1, waits for the durable answer and its screen, and checks them outside the time returned. */
export type TimedEdit = (
  input: number,
  expected: Readonly<Record<string, number>>,
) => Promise<{ ms: number; backend: Backend }>;

export async function editorAt(url: string, holder: AsyncDisposableStack): Promise<TimedEdit> {
  const client = await connect(url);
  holder.defer(() => client.close());
  const sheet = (await client.request('workbook.state', {})).sheets[0]!.id;
  // A client shows the sheet before it edits it.
  await client.request('sheet.view', { sheet, area: SCREEN });

  return async (input, expected) => {
    const started = performance.now();
    const { state, view } = await client.request('workbook.edit', {
      command: { type: 'enter', sheet, area: areaNamed('A1'), text: String(input) },
      view: { sheet, area: SCREEN },
    });
    const ms = performance.now() - started;
    checkScreen(view?.cells ?? [], expected);
    return { ms, backend: state.recalculation.backend };
  };
}
