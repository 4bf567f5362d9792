/** Drives `warpsheet serve` through edit, solve, mine and yield, and checks what a client sees at each step. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ComputeOptions } from '../../electron/api/devices.ts';
import { PACE_SECONDS, activityOf, type ListedMiner, type MiningState } from '../../electron/api/mining-desk.ts';
import type { YieldCause } from '../../electron/api/yielding.ts';
import { connect, type ServeClient } from '../../electron/cli/serve/client.ts';
import { distPath } from '../../electron/platform/paths.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { SCREEN } from '../../electron/workbook/benchmarks/bench-sheet.ts';
import { checkScreen, withSavedFill } from '../../electron/workbook/benchmarks/benchmarks.ts';
import type { Workload } from '../../electron/workbook/benchmarks/workloads.ts';
import { startServer } from '../app/support/served.ts';
import { asGset, cutOf, tangle } from '../support/max-cut.ts';
import type { Entry, Exchange, Scene } from './recording.ts';

const EDGES = tangle(3000);
/** Only a hang reaches it. */
const PATIENCE_MS = 60_000;

async function until<T>(what: string, read: () => T | Promise<T>): Promise<NonNullable<Exclude<T, false>>> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
    const value = await read();
    if (value) return value as NonNullable<Exclude<T, false>>;
  }
  assert.fail(`The tour waited in vain until ${what}.`);
}

/** The competitor needs a GPU, so a tour of the CPU leaves that step out. */
export const takeTour = (compute: ComputeOptions, record: (entry: Entry) => void): Promise<void> =>
  withSavedFill(async (path, workload) => {
    const home = dirname(path);
    await using server = await startServer(home, path, '--backend', compute.backend, '--device', `${compute.device}`);
    const tour = new Tour(await connect(server.url), { home, workload, compute, record });
    await tour.watch(server.url);
    await tour.edit();
    await tour.solve();
    await tour.mine();
    await tour.yieldToEdit();
    await tour.yieldToJob();
    if (compute.backend === 'cuda') await tour.yieldToCompetitor();
    await tour.stop();
  });

interface Setting {
  readonly home: string;
  readonly workload: Workload;
  readonly compute: ComputeOptions;
  readonly record: (entry: Entry) => void;
}

class Tour {
  readonly #request: ServeClient['request'];
  readonly #setting: Setting;
  #mining!: MiningState;
  #edits = 0;

  constructor({ request }: ServeClient, setting: Setting) {
    this.#request = request;
    this.#setting = setting;
  }

  /** A client does not hear of its own edits, so a second one listens. */
  async watch(url: string): Promise<void> {
    const { compute, record } = this.#setting;
    const watcher = await connect(url, (event) => {
      if (event.event === 'mining') this.#mining = event.state;
      if (event.event !== 'progress') record(event);
    });
    this.#mining = (await watcher.request('app.state', {})).mining;
    const { gpus } = await this.#recorded('devices.inventory', {});
    assert(compute.backend === 'cpu' || gpus.length > compute.device, 'The GPU is listed.');
    await this.#recorded('devices.capacity', { compute, measure: false });
  }

  async edit(): Promise<void> {
    await this.#enterInput();
    await this.#scene('edited');
  }

  async solve(): Promise<void> {
    const id = await this.#startJob(2);
    await this.#scene('solving');
    const job = await until('the job finishes', () => this.#jobIf(id, 'finished'));
    assert.equal(job.backend, this.#setting.compute.backend);
    const path = join(this.#setting.home, 'cut.json');
    await this.#request('jobs.export', { id, path, format: 'json', replace: false });
    assert.equal(cutOf(EDGES, JSON.parse(readFileSync(path, 'utf8')).assignment), job.best);
    await this.#scene('solved');
  }

  async mine(): Promise<void> {
    assert.deepEqual(this.#mining.miners, [], 'Nothing mines unasked.');
    await this.#request('mining.practise', { algorithm: 'msa', compute: this.#setting.compute });
    const { status, pace } = await this.#minerOnce(
      'practice has hits and a pace',
      (miner) => activityOf(miner) === 'mining' && !!miner.pace?.hits && miner.status.uptimeSeconds > PACE_SECONDS + 2,
    );
    assert.equal(status.backend, this.#setting.compute.backend);
    assert(status.best! < status.target!, 'A hit lies below the target.');
    assert(status.hits <= status.jobs && status.jobs <= status.salts, 'Each hit is a job, and each job a salt.');
    assert(pace!.salts >= pace!.hits);
    await this.#scene('mining');
  }

  async yieldToEdit(): Promise<void> {
    await this.#enterInput();
    await until('the miner has given way to the edit', () => this.#hasYielded('edit'));
    await this.#untilMining();
  }

  async yieldToJob(): Promise<void> {
    const id = await this.#startJob(600);
    await this.#untilStill('job');
    await this.#scene('behindJob');
    await this.#request('jobs.cancel', { id });
    await this.#untilMining();
    assert(await this.#hasYielded('job'), 'The timeline shows the job.');
  }

  async yieldToCompetitor(): Promise<void> {
    assert(!(await this.#hasYielded('load')), 'Our own processes never count as load.');
    const competitor = spawn(
      process.execPath,
      [distPath('cli.js'), 'compete', '--device', String(this.#setting.compute.device)],
      { stdio: ['ignore', 'ignore', 'inherit'] },
    );
    try {
      await this.#untilStill('load');
      await this.#minerOnce('a lasting yield frees the memory', ({ yielding }) => yielding?.hold === 'released');
      await this.#scene('behindCompetitor');
    } finally {
      competitor.kill();
    }
    await this.#untilMining();
    assert(await this.#hasYielded('load'), 'The timeline shows the competitor.');
    await this.#minerOnce('it has run undisturbed for a whole window', ({ pace }) => pace?.budget.throttle === 0);
  }

  async stop(): Promise<void> {
    await this.#scene('resumed');
    const { id, pid } = this.#mining.miners[0]!;
    await this.#request('mining.steer', { id, wish: 'parked' });
    assert.throws(() => process.kill(pid, 0), /ESRCH/, 'Stop ends the process of practice.');
    await until('no miner is listed', () => this.#mining.miners.length === 0 && this.#mining.practice === 'off');
    await this.#scene('stopped');
  }

  readonly #recorded: ServeClient['request'] = async (method, params) => {
    const result = await this.#request(method, params);
    this.#setting.record({ method, params, result } as Exchange);
    return result;
  };

  /** Asks what the views would ask at this moment. */
  async #scene(scene: Scene): Promise<void> {
    const [job] = await this.#recorded('jobs.list', {});
    if (job && scene.startsWith('solv')) await this.#recorded('jobs.detail', { id: job.id });
    await this.#recorded('mining.detail', { id: this.#mining.miners[0]?.id });
    this.#setting.record({ scene });
  }

  async #enterInput(): Promise<void> {
    const { workload, compute } = this.#setting;
    const input = workload.input(++this.#edits);
    const sheet = (await this.#request('workbook.state', {})).sheets[0]!.id;
    const { state, view } = await this.#request('workbook.edit', {
      command: { type: 'enter', sheet, area: areaNamed('A1'), text: String(input) },
      view: { sheet, area: SCREEN },
    });
    checkScreen(view!.cells, workload.expected(input));
    assert.equal(state.recalculation.backend, compute.backend);
  }

  /** Resolves once the job has something to show. */
  async #startJob(timeLimit: number): Promise<string> {
    const { home, compute } = this.#setting;
    const path = join(home, 'tangle.gset');
    writeFileSync(path, asGset(EDGES));
    const { id } = await this.#request('jobs.start', {
      kind: 'ising',
      path,
      reading: {},
      settings: { seed: 1 },
      compute,
      timeLimit,
    });
    await until('the job has a distribution', async () => (await this.#request('jobs.detail', { id })).distribution);
    return id;
  }

  async #jobIf(id: string, state: string) {
    return (await this.#request('jobs.list', {})).find((job) => job.id === id && job.state === state);
  }

  #minerOnce(what: string, holds: (miner: ListedMiner) => boolean): Promise<ListedMiner> {
    return until(what, () => this.#mining.miners.find(holds));
  }

  async #untilStill(cause: YieldCause): Promise<void> {
    let before = await this.#minerOnce(`the miner gives way to ${cause}`, ({ yielding }) => yielding?.cause === cause);
    await this.#minerOnce('its salts stand still', (miner) => {
      if (miner.status.uptimeSeconds === before.status.uptimeSeconds) return false;
      const isStill = miner.status.salts === before.status.salts;
      before = miner;
      return isStill && miner.yielding?.cause === cause;
    });
  }

  async #untilMining(): Promise<void> {
    const { salts } = this.#mining.miners[0]!.status;
    await this.#minerOnce('the miner goes on by itself', ({ yielding, status }) => !yielding && status.salts > salts);
  }

  async #hasYielded(cause: YieldCause): Promise<boolean> {
    const { yields } = await this.#request('mining.detail', {});
    return yields.some((one) => one.kind === 'miner' && one.cause === cause && one.until !== null);
  }
}
