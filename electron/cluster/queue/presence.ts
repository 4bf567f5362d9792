/** Slots say that they are there. The times are the server's, so the machines' clocks need not agree. */
import type { Redis } from 'ioredis';
import { z } from 'zod';
import { LEASE_MS, slotInfo, type PresentSlot, type SlotInfo } from '../protocol.ts';
import { LAPSE_MS, SLOTS_KEY, jsonIn } from './layout.ts';

const sighting = slotInfo.extend({ seenAt: z.number(), campaign: z.string().optional() });

/** With the campaign that it is working for, if any. */
type Announced = SlotInfo & { readonly campaign?: string | undefined };

async function serverTime(redis: Redis): Promise<number> {
  const [seconds, microseconds] = await redis.time();
  return 1000 * Number(seconds) + Number(microseconds) / 1000;
}

export async function announce(redis: Redis, slots: readonly Announced[]): Promise<void> {
  const seenAt = await serverTime(redis);
  const fields = Object.fromEntries(slots.map((slot) => [slot.id, JSON.stringify({ ...slot, seenAt })]));
  await Promise.all([redis.hset(SLOTS_KEY, fields), redis.pexpire(SLOTS_KEY, LAPSE_MS)]);
}

export async function withdraw(redis: Redis, ids: readonly string[]): Promise<void> {
  if (ids.length > 0) await redis.hdel(SLOTS_KEY, ...ids);
}

/** As the campaign `viewer` sees them. Also clears away those that were killed. */
export async function presentSlots(redis: Redis, viewer: string): Promise<PresentSlot[]> {
  const [now, fields] = await Promise.all([serverTime(redis), redis.hgetall(SLOTS_KEY)]);
  const seen = Object.values(fields).flatMap((text) => sighting.safeParse(jsonIn(text)).data ?? []);
  const isPresent = ({ seenAt }: { seenAt: number }): boolean => now - seenAt < LEASE_MS;
  await withdraw(
    redis,
    seen.filter((slot) => !isPresent(slot)).map(({ id }) => id),
  );
  return seen.filter(isPresent).map(({ campaign = viewer, ...slot }) => ({ ...slot, isTaken: campaign !== viewer }));
}
