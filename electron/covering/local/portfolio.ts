/** Keeps native threads busy with trials and, on a tiny cell, with an exhaustive search. */
import { addon } from '../../addon/addon.ts';
import { type Exhausted, type Finding, MAX_EXHAUSTIVE_POINTS, type NativeCrew } from '../../addon/covering-crew.ts';
import { Random } from '../../workbook/numeric/random.ts';
import { nativeCellOf, refusing } from '../engine/space.ts';
import type { Incumbent } from '../solver-incumbent.ts';
import { trivialGroup } from '../symmetry/families.ts';
import { symmetriesOf } from '../symmetry/isometries.ts';
import { Elite, type Member } from './elite.ts';
import { firstWork, fits, idealSize, type Scope } from './scope.ts';
import { type ArmRecord, type Errand, Scouts } from './scouts.ts';

const SHARES = { scouts: 1, elite: 0.8, proof: 0.3 };
type Branch = keyof typeof SHARES;

/** Codes of more words are listed only if they are the best so far, and are not handed down. */
const MOST_ELITE_WORDS = 200_000;
/** Codes of more words are made one at a time. */
const BULKY_WORDS = 4e6;
/**
 * Up to this many points, findings are taken in the order of their tasks. As all choices go by counted work, a seed and a
 * number of threads then fix the whole course. On a larger cell, waiting for a long trial would idle the other threads.
 */
const MOST_REPEATABLE_POINTS = 2 ** 19;
const TASKS_A_THREAD = { inOrder: 6, otherwise: 2 };
/** No task is meant to take more than this share of a thread's work so far, or less than the floor. */
const LONGEST_TASK = { share: 1 / 40, floor: 2e7 };
/** An exhaustive search has a chance on a cell of so few points, or for a code of so few words. */
const PROVABLE = { points: 256, words: 8 };

export interface PortfolioState {
  readonly tasks: number;
  readonly counters: { trials: number; moves: number; proofNodes: number };
  readonly spent: Record<Branch, number>;
  readonly arms: Record<string, ArmRecord>;
  readonly elite: readonly Member[];
  /** Where the search for a code of this size has come to. */
  readonly proof: { size: number; path: number[] };
}

export class Portfolio implements Disposable {
  readonly counters: PortfolioState['counters'];
  /** The order of the group in the latest trial. */
  latestOrder = 0;

  readonly #scope: Scope;
  readonly #incumbent: Incumbent;
  readonly #random: Random;
  readonly #scouts: Scouts;
  readonly #elite: Elite;
  readonly #spent: Record<Branch, number>;
  readonly #crew: NativeCrew;
  readonly #pending = new Map<number, (report: Finding | Exhausted) => void>();
  #tasks: number;
  #adopted: Float64Array | null = null;
  #isAdopting = false;
  #isProving = false;
  #proof: PortfolioState['proof'];

  constructor(scope: Scope, seed: number, incumbent: Incumbent, saved?: PortfolioState) {
    this.#scope = scope;
    this.#incumbent = incumbent;
    this.#tasks = saved?.tasks ?? 0;
    this.#random = new Random(new Random(seed).between(0, 2 ** 31) + this.#tasks);
    this.counters = saved?.counters ?? { trials: 0, moves: 0, proofNodes: 0 };
    this.#spent = saved?.spent ?? { scouts: 0, elite: 0, proof: 0 };
    this.#proof = saved?.proof ?? { size: 0, path: [] };
    this.#scouts = new Scouts(scope, saved?.arms);
    this.#elite = new Elite(scope);
    for (const member of saved?.elite ?? []) this.#elite.admit(member);
    const { cell, threads } = scope;
    this.#crew = refusing(() => new (addon().CoveringCrew)(nativeCellOf(cell), { ...cell, threads }));
  }

  /** Whether no group that it may try fits. */
  get isIdle(): boolean {
    return this.#pending.size === 0 && this.#scouts.isSpent;
  }

  /** Goes on from words that were found elsewhere, unless newer ones come first. They need not be valid. */
  adopt(words: Float64Array): void {
    const { space, given } = this.#scope;
    const order = typeof given === 'string' ? 1 : space.points;
    if (words.length <= MOST_ELITE_WORDS && fits(this.#scope, 'space', order)) this.#adopted = words;
  }

  fill(): void {
    while (this.#hasRoom) this.#sendNext();
  }

  /** Sends one task if there is room for it, or else takes one finding, for which it may wait. Returns whether it did. */
  advance(waitMs: number): boolean {
    if (!this.#hasRoom) return this.#settle(this.#crew.take(waitMs, this.#isInOrder));
    this.#sendNext();
    return true;
  }

  /** Ends the trials early, and takes one of their findings. Returns whether any are left. */
  windDown(waitMs: number): boolean {
    this.#crew.hurry();
    this.#settle(this.#crew.take(waitMs, false));
    return this.#pending.size > 0;
  }

  save(): PortfolioState {
    return {
      tasks: this.#tasks,
      counters: this.counters,
      spent: this.#spent,
      arms: this.#scouts.save(),
      elite: this.#elite.members.filter(({ words }, place) => (place + 1) * words.length <= MOST_ELITE_WORDS),
      proof: this.#proof,
    };
  }

  [Symbol.dispose](): void {
    this.#crew.close();
  }

  get #mostWork(): number {
    const total = Object.values(this.#spent).reduce((sum, work) => sum + work);
    return Math.max(LONGEST_TASK.floor, Math.floor((total / this.#scope.threads) * LONGEST_TASK.share));
  }

  get #isInOrder(): boolean {
    return this.#scope.space.points <= MOST_REPEATABLE_POINTS;
  }

  get #hasRoom(): boolean {
    const each = this.#incumbent.best ? TASKS_A_THREAD[this.#isInOrder ? 'inOrder' : 'otherwise'] : 1;
    const tasks = this.#scope.threads * each;
    return this.#pending.size < (idealSize(this.#scope) > BULKY_WORDS ? 1 : tasks) && !this.#scouts.isSpent;
  }

  #sendNext(): void {
    const isOwed = (branch: Branch): boolean => this.#spent[branch] < SHARES[branch] * this.#spent.scouts;
    if (this.#sendAdopted()) return;
    if (isOwed('proof') && this.#sendProof()) return;
    const refinement = isOwed('elite') ? this.#elite.next(this.#mostWork, this.#random) : null;
    const errand = refinement ?? this.#scouts.next(this.#mostWork, !this.#incumbent.best, this.#random);
    if (errand) this.#send(refinement ? 'elite' : 'scouts', errand);
  }

  #settle(report: Finding | Exhausted | null): boolean {
    if (!report) return false;
    this.#pending.get(report.id)!(report);
    return this.#pending.delete(report.id);
  }

  /** Charges the branch the guess now, and the difference when the report comes. Returns the task's id. */
  #expect(branch: Branch, guess: number, take: (report: Finding | Exhausted) => void): number {
    const id = this.#tasks++ % 2 ** 31;
    this.#spent[branch] += guess;
    this.#pending.set(id, (report) => {
      this.#spent[branch] += report.work - guess;
      take(report);
    });
    return id;
  }

  #send(branch: Branch, errand: Errand): void {
    const { cell, space, bytes } = this.#scope;
    const { group, dissolves = false, start, patience } = errand;
    const best = this.#incumbent.best?.words.length;
    const id = this.#expect(branch, errand.work, (report) => this.#take(errand, report as Finding));
    this.#crew.attempt(id, {
      ...group,
      seed: this.#random.between(0, 2 ** 32),
      dissolves,
      start,
      patience,
      mostWork: this.#mostWork,
      target: this.#incumbent.goodEnough,
      longestList:
        best && cell.goal === 'covering' ? Math.max(this.#elite.lastSize ?? MOST_ELITE_WORDS, best - 1) : space.points,
      bytes,
    });
  }

  #take(errand: Errand, finding: Finding): void {
    const { words, order, moves, work } = finding;
    this.counters.trials++;
    this.counters.moves += moves;
    const isPromising = errand.settle(finding);
    this.latestOrder = order;
    if (words.length === 0) return;
    this.#incumbent.offer(words, order > 1 ? `local search, group of order ${order}` : 'local search');
    if (!isPromising || errand.patience === 0 || words.length > MOST_ELITE_WORDS) return;
    const { generators, translations } = errand.dissolves ? trivialGroup(this.#scope.space) : errand.group;
    const settled = { generators: finding.translations, scalars: [], order: 1, tunings: 0, loose: [] };
    const group = { generators, translations: translations && { ...translations, ...settled } };
    this.#elite.admit({ group, words, work: work / errand.patience, spent: 0, trials: 0 });
  }

  #sendAdopted(): boolean {
    const { space, given } = this.#scope;
    if (!this.#adopted || this.#isAdopting) return false;
    const group = typeof given === 'string' ? trivialGroup(space) : given;
    const work = firstWork(this.#scope, 'space', 1);
    const settle = (): boolean => {
      this.#isAdopting = false;
      return true;
    };
    this.#send('elite', { group, start: this.#adopted, patience: 1, work, settle });
    this.#adopted = null;
    return (this.#isAdopting = true);
  }

  #sendProof(): boolean {
    const { cell, space, given } = this.#scope;
    const best = this.#incumbent.best?.words.length;
    if (!best || this.#isProving || typeof given !== 'string' || space.points > MAX_EXHAUSTIVE_POINTS) return false;
    if (space.points > PROVABLE.points && best > PROVABLE.words) return false;
    const size = cell.goal === 'packing' ? best + 1 : best - 1;
    const work = this.#mostWork;
    const id = this.#expect('proof', work, (report) => {
      const { words, complete, path, nodes } = report as Exhausted;
      this.#isProving = false;
      this.#proof = { size, path };
      this.counters.proofNodes += nodes;
      if (words.length > 0) this.#incumbent.offer(words, 'exhaustive search');
      else if (complete) this.#incumbent.bound = best;
    });
    const path = this.#proof.size === size ? this.#proof.path : [];
    this.#crew.exhaust(id, { seed: 0, generators: symmetriesOf(space), size, path, work });
    return (this.#isProving = true);
  }
}
