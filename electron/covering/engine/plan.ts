/** Chooses where the fields of a cell go, or refuses it. Nothing is allocated. */
import { addon } from '../../addon/addon.ts';
import type { Footprint, Placements } from '../../addon/covering.ts';
import { FIELDS, type Cell, type CoveringSettings } from '../../api/covering.ts';
import type { Backend, ComputeOptions } from '../../api/devices.ts';
import { Refusal } from '../../api/refusal.ts';
import { SPARE_GPU_BYTES, freeGpuMemory, hostMemory, settleBackend, usableGpuMemory } from '../../devices/inventory.ts';
import { counted } from '../../platform/file-faults.ts';
import { describeSpace, nativeCellOf } from './space.ts';

export type MemorySettings = Partial<Pick<CoveringSettings, 'deviceBudget' | 'placement'>>;

export interface Layout {
  readonly placement: Placements;
  /** Whether there is room to spare for a plane of owners, which the bytes then include. */
  readonly owners: boolean;
  readonly deviceBytes: number;
  readonly hostBytes: number;
}

export interface FieldPlan extends Layout {
  readonly backend: Backend;
  readonly device: number;
  /** A sentence on why the GPU is not used; null when it is. */
  readonly cpuReason: string | null;
}

/** In bytes. Only an override takes a field past the budget, and nothing takes it past the device. */
export interface Room {
  readonly budget: number;
  readonly device: number;
  readonly host: number;
}

const USABLE_HOST_SHARE = 0.75;
/** Below this, a CPU has done a pass by the time that a GPU answers. */
const LEAST_GPU_POINTS = 2 ** 16;
/** The search keeps its words in lists and sets, and a greedy code may be a few times the least. */
const MOST_BALLS = 2 ** 22;

const UNITS = ['MiB', 'GiB', 'TiB', 'PiB'];

function sized(bytes: number): string {
  const unit = Math.max(0, Math.min(Math.floor(Math.log2(bytes) / 10) - 2, UNITS.length - 1));
  return `${(bytes / 2 ** (10 * unit + 20)).toFixed(1)} ${UNITS[unit]!}`;
}

const totalOf = ({ counts, map, working }: Footprint): number => counts + map + working;

/** The counts come first, since balls reach into them at random and the map is only streamed. */
export function layOutOnGpu(footprint: Footprint, room: Room, overrides: MemorySettings['placement'] = {}): Layout {
  const forced = FIELDS.filter((field) => overrides[field] === 'device');
  let resident = forced.reduce((bytes, field) => bytes + footprint[field], 0);
  const budget = Math.min(room.budget, room.device - footprint.working);
  const placeOf = (field: keyof Placements): Placements[typeof field] => {
    const override = overrides[field] ?? 'auto';
    if (override !== 'auto') return override;
    if (resident + footprint[field] > budget) return 'host';
    resident += footprint[field];
    return 'device';
  };
  const placement = { counts: placeOf('counts'), map: placeOf('map') };
  const deviceBytes = resident + footprint.working;
  const hostBytes = totalOf(footprint) - deviceBytes;
  if (deviceBytes > room.device || hostBytes > room.host) {
    throw new Refusal(
      `The cell needs ${sized(totalOf(footprint))} of memory: ${sized(deviceBytes)} on the GPU, where ${sized(room.device)} can be used, and ${sized(hostBytes)} on the host, where ${sized(room.host)} can.`,
    );
  }
  const owners = hostBytes === 0 && 2 * (resident + footprint.counts) <= budget;
  return { placement, owners, deviceBytes, hostBytes };
}

function layOutOnCpu(footprint: Footprint, room: number): Layout {
  const hostBytes = totalOf(footprint);
  if (hostBytes > room) {
    throw new Refusal(`The cell needs ${sized(hostBytes)} of memory, and ${sized(room)} can be used on the host.`);
  }
  const owners = 2 * (hostBytes + footprint.counts) <= room;
  return { placement: { counts: 'host', map: 'host' }, owners, deviceBytes: 0, hostBytes };
}

function layOut(footprint: Footprint, points: number, settings: MemorySettings, compute: ComputeOptions): FieldPlan {
  const { device } = compute;
  const host = USABLE_HOST_SHARE * hostMemory();
  let { cpuReason } = settleBackend(compute);
  if (compute.backend === 'auto' && points < LEAST_GPU_POINTS) cpuReason ??= 'The CPU is faster on so small a cell.';
  if (cpuReason === null) {
    const budget = settings.deviceBudget ?? usableGpuMemory(device) - SPARE_GPU_BYTES - footprint.working;
    const room = { budget, device: Math.max(0, freeGpuMemory(device) - SPARE_GPU_BYTES), host };
    try {
      return { backend: 'cuda', device, cpuReason, ...layOutOnGpu(footprint, room, settings.placement) };
    } catch (error) {
      if (compute.backend === 'cuda' || !(error instanceof Refusal)) throw error;
      cpuReason = error.message;
    }
  }
  return { backend: 'cpu', device, cpuReason, ...layOutOnCpu(footprint, host) };
}

export function planFields(cell: Cell, settings: MemorySettings, compute: ComputeOptions): FieldPlan {
  const { points, ballSize } = describeSpace(cell);
  const footprint = addon().fieldFootprint(nativeCellOf(cell));
  const plan = layOut(footprint, points, settings, compute);
  const balls = Math.ceil((cell.multiplicity * points) / ballSize);
  if (balls > MOST_BALLS) {
    throw new Refusal(
      `The cell has room for ${counted(balls)} words, and the search takes at most ${counted(MOST_BALLS)}.`,
    );
  }
  if (!plan.owners || cell.goal !== 'covering' || cell.multiplicity > 1) return { ...plan, owners: false };
  const side = plan.backend === 'cuda' ? 'deviceBytes' : 'hostBytes';
  return { ...plan, [side]: plan[side] + footprint.counts };
}
