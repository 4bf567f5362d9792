/** Where to compute, as a list to choose from. */
import type { BackendChoice, ComputeOptions, Inventory } from '../../electron/api/devices.ts';
import type { Choices } from '../controls/choices.ts';

export const deviceChoices = (inventory: Inventory | undefined): Choices => ({
  auto: 'Automatic',
  ...Object.fromEntries(inventory?.gpus.map(({ index, name }) => [`cuda:${index}`, `GPU ${index}: ${name}`]) ?? []),
  cpu: 'CPU',
});

export function computeOf(choice: string): ComputeOptions {
  const [backend, device = 0] = choice.split(':');
  return { backend: backend as BackendChoice, device: Number(device) };
}
