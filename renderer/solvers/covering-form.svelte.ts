import { radiiIn, searchOf, spacesIn, type CoveringSearch } from '../../electron/api/cell-lists.ts';
import { symmetryIn } from '../../electron/api/covering-job.ts';
import { cell, coveringSettings } from '../../electron/api/covering.ts';
import type { JobDetail } from '../../electron/api/jobs.ts';
import { JobForm, numberIn, objectionToWhole, type Fields, type Problems } from './job-form.svelte.ts';
import type { Preset } from './presets.svelte.ts';

const GIBIBYTE = 2 ** 30;
const MAX_BUDGET = 2 ** 20;

const FIRST = {
  axes: '3^5',
  radius: '1',
  /** `plugin` stands for the one that is named in the next field. */
  metric: 'hamming',
  plugin: '',
  goal: 'covering',
  multiplicity: '',
  timeLimit: '',
  target: '',
  /** `given` stands for the generators. */
  symmetry: 'auto',
  generators: '',
  seed: '',
  /** In GiB. */
  deviceBudget: '',
  counts: 'auto',
  map: 'auto',
};
type Name = keyof typeof FIRST;

export const ADVANCED: readonly Name[] = ['seed', 'deviceBudget', 'counts', 'map'];

const preset = (name: string, fields: Partial<Fields<Name>>): Preset => ({ name, fields: { ...FIRST, ...fields } });

export const COVERING_PRESETS: readonly Preset[] = [
  preset('Pool of 5 matches', {}),
  preset('Pool of 6 matches', { axes: '3^6', timeLimit: '60' }),
  preset('Binary, length 10', { axes: '2^10', timeLimit: '60' }),
  preset('Kings on a torus', { axes: '13x13', metric: 'torus_linf' }),
  preset('Depots on a torus', { axes: '30x40', radius: '4', metric: 'lee' }),
  preset('Correct one error', { axes: '2^8', goal: 'packing' }),
];

export class CoveringForm extends JobForm<Name> {
  constructor() {
    super(FIRST);
  }

  /** Undefined while it is not valid. */
  get search(): CoveringSearch | undefined {
    const { axes, radius, goal, multiplicity } = this.fields;
    const [spaces, radii] = [spacesIn(axes).value, radiiIn(radius).value];
    const asked = { metric: this.#metric, goal, multiplicity: numberIn(multiplicity) ?? undefined };
    const question = cell.omit({ axes: true, radius: true }).safeParse(asked).data;
    return spaces && radii && question && searchOf(spaces, radii, question);
  }

  /** Several cells are a task each. */
  override get takesTasks(): boolean {
    return super.takesTasks && this.search?.kind !== 'cells';
  }

  get problems(): Problems<Name> {
    const { axes, radius, multiplicity, target, seed, deviceBudget } = this.fields;
    const budget = numberIn(deviceBudget) ?? 0;
    return {
      axes: spacesIn(axes).problem,
      radius: radiiIn(radius).problem && objectionToWhole(NaN, cell.shape.radius),
      plugin: cell.shape.metric.safeParse(this.#metric).error?.issues[0]?.message,
      multiplicity: objectionToWhole(numberIn(multiplicity), cell.shape.multiplicity.unwrap()),
      target: objectionToWhole(numberIn(target), coveringSettings.shape.target.unwrap()),
      seed: objectionToWhole(numberIn(seed), coveringSettings.shape.seed.unwrap()),
      generators: this.#symmetry.problem,
      deviceBudget: budget >= 0 && budget <= MAX_BUDGET ? undefined : 'Enter a number of GiB, such as 0.5 or 8.',
    };
  }

  get settings(): Record<string, unknown> {
    const { target, seed, deviceBudget, counts, map } = this.fields;
    const budget = numberIn(deviceBudget);
    return {
      target: numberIn(target),
      seed: numberIn(seed),
      symmetry: this.#symmetry.value,
      deviceBudget: budget && Math.floor(budget * GIBIBYTE),
      placement: { counts, map },
    };
  }

  adopt({ settings }: JobDetail): void {
    const { target, symmetry, deviceBudget, placement } = coveringSettings.parse(settings);
    this.fields = {
      ...FIRST,
      ...placement,
      ...(Array.isArray(symmetry) ? { symmetry: 'given', generators: JSON.stringify(symmetry) } : { symmetry }),
      target: String(target ?? ''),
      deviceBudget: deviceBudget === undefined ? '' : String(deviceBudget / GIBIBYTE),
    };
  }

  get #metric(): string {
    const { metric, plugin } = this.fields;
    return metric === 'plugin' ? plugin.trim() : metric;
  }

  get #symmetry(): ReturnType<typeof symmetryIn> {
    const { symmetry, generators } = this.fields;
    return symmetryIn(symmetry === 'given' ? generators : symmetry);
  }
}
