/** A campaign as its user sees it. */
import type { CampaignView, TaskRow, WorkerRow } from '../api/cluster.ts';
import type { Lease } from './dispatcher.ts';
import type { Task } from './ledger.ts';
import type { PresentSlot } from './protocol.ts';
import type { Roster } from './roster.ts';

export function viewOf(
  tasks: readonly Task[],
  nameOf: (index: number) => string,
  held: readonly Lease[],
  roster: Roster,
): CampaignView {
  function workerRow(slot: PresentSlot): WorkerRow {
    const lease = held.find(({ holder }) => holder === slot.id);
    const objection = roster.objectionTo(slot);
    const otherwise = slot.isTaken ? 'in another campaign' : 'idle';
    return {
      name: slot.worker,
      device: slot.device,
      doing: objection === undefined ? (lease?.activity ?? otherwise) : `not used: ${objection}`,
      task: lease?.order.name ?? null,
      best: (lease && tasks[lease.index]?.best?.objective) ?? null,
    };
  }

  function taskRow({ worker, best, seconds, stopped, fault }: Task, index: number): TaskRow {
    const ifOpen = held.some((lease) => lease.index === index) ? 'running' : 'waiting';
    const state = fault !== null ? 'failed' : stopped !== null ? 'done' : ifOpen;
    return { name: nameOf(index), state, worker, best: best?.objective ?? null, seconds, ending: fault ?? stopped };
  }

  return { workers: roster.present.map(workerRow), tasks: tasks.map(taskRow), notices: roster.notices };
}
