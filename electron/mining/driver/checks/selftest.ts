import type { SelfTest } from '../../../workbook/checks/self-test.ts';
import { checkRelease, checkScreening } from './drivers.ts';
import { checkProbes, checkRackParity } from './racks.ts';

export const DRIVER_SELF_TESTS: Readonly<Record<string, SelfTest>> = {
  'mining.driver.rack.sa': (compute) => checkRackParity('sa', compute),
  'mining.driver.rack.gibbs': (compute) => checkRackParity('gibbs', compute),
  'mining.driver.rack.msa': (compute) => checkRackParity('msa', compute),
  'mining.driver.probes': checkProbes,
  'mining.driver.screening': checkScreening,
  'mining.driver.release': checkRelease,
};
