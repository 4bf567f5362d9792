import { expect, it } from 'vitest';
import { MINER_ALGORITHMS } from '../../electron/api/mining.ts';
import { gpuObstacle } from '../../electron/devices/inventory.ts';
import { checkConformance } from '../../electron/mining/checks/conformance.ts';
import { CONVERSATIONS } from '../../electron/mining/checks/conversation.ts';
import { TOKEN } from '../../electron/mining/checks/script.ts';
import { MinerProcess } from '../../electron/mining/coordinator/miner-process.ts';
import { temporaryFolder } from '../app/support/temporary.ts';

for (const algorithm of MINER_ALGORITHMS) {
  const conforms = (backend: 'cpu' | 'cuda') => () =>
    expect(checkConformance(algorithm, { backend, device: 0 })).resolves.toMatch(/^19 cases/);
  it(`warpsheet-miner-${algorithm} conforms, on the CPU`, conforms('cpu'));
  it.skipIf(gpuObstacle(0) !== null)(`warpsheet-miner-${algorithm} conforms, on the GPU`, conforms('cuda'));
}

it('fails a miner that should have doubled its sweeps', async () => {
  const env = { WARPSHEET_HOME: temporaryFolder(), WARPSHEET_BACKEND: 'cpu', QUIP_SESSION_TOKEN: TOKEN };
  const graded = CONVERSATIONS.conversation!({
    algorithm: 'gibbs',
    start: (args) => new MinerProcess('sa', args, env),
  });
  await expect(graded).rejects.toThrow('[ 1, 512 ], not [ 1, 1024 ]');
});
