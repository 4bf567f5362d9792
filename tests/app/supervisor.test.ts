import { describe, expect, it } from 'vitest';
import type { Call } from '../../electron/api/calls.ts';
import type { BackendChoice } from '../../electron/api/devices.ts';
import type { WorkbookState } from '../../electron/api/workbook.ts';
import type { EngineLauncher, EngineProtocol } from '../../electron/workbook/host/protocol.ts';
import { Supervisor } from '../../electron/workbook/host/supervisor.ts';

type Outcome = 'answer' | 'refuse' | 'fault' | 'crash' | 'hang';
type Opening = EngineProtocol['open']['params'];

const UNDO = { command: { type: 'undo' } } as const;

/** Supervises engines that misbehave on cue: each call takes the next outcome in `script`, and is answered after that. */
function supervise(script: Outcome[], backend: BackendChoice = 'auto') {
  const seen = { openings: [] as Opening[], notices: [] as string[], restarts: 0, running: 0, mostRunning: 0 };
  const launch: EngineLauncher = ({ onMessage, onExit }) => {
    seen.mostRunning = Math.max(seen.mostRunning, ++seen.running);
    const exit = () => {
      seen.running--;
      onExit('was ended by SIGKILL');
    };
    const respond = ({ id, method, params }: Call) => {
      if (method === 'open') seen.openings.push(params as Opening);
      const path = method === 'saveAs' ? (params as { path: string }).path : '/drafts/a.warp';
      const state = { path, cpuReason: seen.openings.at(-1)?.options.cpuReason ?? null } as WorkbookState;
      const outcome = script.shift() ?? 'answer';
      if (outcome === 'answer') onMessage({ id, result: method === 'workbook.edit' ? { state } : state });
      if (outcome === 'refuse') onMessage({ id, error: { kind: 'refusal', message: 'No.' } });
      if (outcome === 'fault') onMessage({ id, error: { kind: 'fault', message: 'illegal memory access' } });
      if (outcome === 'crash') exit();
    };
    return { send: (call) => setImmediate(respond, call), kill: () => setImmediate(exit) };
  };
  const supervisor = new Supervisor(
    { kind: 'blank' },
    {
      launch,
      compute: { backend, device: 0 },
      onProgress: () => {},
      onRestart: () => seen.restarts++,
      onNotice: (text) => seen.notices.push(text),
    },
  );
  return { supervisor, seen };
}

describe('the engine supervisor', () => {
  it('passes a refusal on and keeps the engine', async () => {
    const { supervisor, seen } = supervise(['answer', 'refuse']);
    await expect(supervisor.request('workbook.edit', UNDO)).rejects.toMatchObject({ name: 'Refusal', message: 'No.' });
    await supervisor.request('workbook.edit', UNDO);
    expect(seen.openings).toHaveLength(1);
  });

  it.each(['fault', 'crash'] as const)('reopens the file after a %s and asks a read again', async (failure) => {
    const { supervisor, seen } = supervise(['answer', failure]);
    await expect(supervisor.request('workbook.state', {})).resolves.toMatchObject({ path: '/drafts/a.warp' });
    expect(seen.openings[1]).toEqual({
      origin: { kind: 'file', path: '/drafts/a.warp' },
      options: { backend: 'auto', device: 0 },
    });
    expect(seen).toMatchObject({ restarts: 1, mostRunning: 1, notices: [expect.stringContaining('was restarted')] });
  });

  it('never repeats an edit whose fate is unknown', async () => {
    const { supervisor } = supervise(['answer', 'crash']);
    await expect(supervisor.request('workbook.edit', UNDO)).rejects.toThrow('check whether it was made');
  });

  it('reopens the new file after Save As', async () => {
    const { supervisor, seen } = supervise(['answer', 'answer', 'crash']);
    await supervisor.request('saveAs', { path: '/b.warp' });
    await supervisor.request('workbook.state', {});
    expect(seen.openings[1]?.origin).toEqual({ kind: 'file', path: '/b.warp' });
  });

  it('moves to the CPU when the fault repeats, and says why', async () => {
    const { supervisor, seen } = supervise(['answer', 'fault', 'fault']);
    const { cpuReason } = await supervisor.request('workbook.state', {});
    expect(seen.openings.map(({ options }) => options.backend)).toEqual(['auto', 'auto', 'cpu']);
    expect(cpuReason).toContain('illegal memory access');
    expect(seen.notices).toEqual([expect.stringContaining('restarted on the CPU')]);
  });

  it('gives up rather than leave the GPU that the user chose', async () => {
    const { supervisor, seen } = supervise(['answer', 'fault', 'fault', 'fault', 'fault'], 'cuda');
    await expect(supervisor.request('workbook.state', {})).rejects.toThrow('Your edits are safe in /drafts/a.warp');
    expect(seen.openings.map(({ options }) => options.backend)).toEqual(['cuda', 'cuda', 'cuda', 'cuda']);
    expect(seen.running).toBe(0);
    expect(supervisor.stopped).toBe(true);
  });

  it('leaves no process behind when the file is refused', async () => {
    const { supervisor, seen } = supervise(['refuse']);
    await expect(supervisor.ready()).rejects.toThrow('No.');
    expect(seen.running).toBe(0);
  });

  it('abandons an opening that never ends', async () => {
    const { supervisor, seen } = supervise(['hang']);
    await Promise.all([expect(supervisor.ready()).rejects.toThrow('closed'), supervisor.close()]);
    expect(seen).toMatchObject({ running: 0, notices: [] });
  });
});
