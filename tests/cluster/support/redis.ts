/** A Redis server of the test's own, on a socket in a temporary folder. */
import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { onTestFinished, vi } from 'vitest';
import { temporaryFolder } from '../../app/support/temporary.ts';

export const hasRedis = spawnSync('redis-server', ['--version']).status === 0;

/** With a `port` it listens there too, on loopback. */
export async function redisServer({ password = '', port = 0, more = [] as string[] } = {}) {
  const folder = temporaryFolder();
  const path = join(folder, 'socket');
  const flags = ['--dir', folder, '--unixsocket', path, '--bind', '127.0.0.1', '--port', String(port)];
  let server: ChildProcess;

  async function ask<T>(question: (redis: Redis) => Promise<T>): Promise<T> {
    const redis = new Redis({ path, password, retryStrategy: null }).on('error', () => undefined);
    return question(redis).finally(() => redis.disconnect());
  }

  async function start() {
    const storage = ['--appendonly', 'yes', '--save', '', '--requirepass', password];
    server = spawn('redis-server', [...flags, ...storage, ...more], { stdio: 'ignore' });
    await vi.waitFor(() => ask((redis) => redis.ping()), { timeout: 60_000 });
  }

  async function kill() {
    if (server.kill('SIGKILL')) await once(server, 'exit');
  }

  const empty = () => rmSync(join(folder, 'appendonlydir'), { recursive: true });
  onTestFinished(kill);
  await start();
  return { url: `unix://${path}`, ask, start, kill, empty, keys: () => ask((redis) => redis.keys('*')) };
}
