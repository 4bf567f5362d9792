import { describe, expect, test } from 'vitest';
import { addon } from '../../electron/addon/addon.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';

const WAIT = { waits: true, retains: false };
const RETAIN = { waits: false, retains: true };
const BOTH = { waits: true, retains: true };
const DROPPED = { waits: false, retains: false };

function open({ rings = 1, slots = 512, reduces = true, firstSequence = 0n } = {}) {
  const graph = new (addon().TaskGraph)(rings, slots, reduces, firstSequence);
  const submit = (edges = [], ring = 0) =>
    graph.submit(
      ring,
      edges.map(([producer, flags]) => ({ producer, ...flags })),
    );
  /** Fails if there is not exactly one such edge. */
  const flagsOf = (producer, consumer) => {
    const found = graph.inspect(consumer).edges.filter((edge) => edge.producer === producer);
    expect(found).toHaveLength(1);
    return { waits: found[0].waits, retains: found[0].retains };
  };
  const finish = (task) => {
    graph.complete(task);
    graph.release(task);
  };
  return { graph, submit, flagsOf, finish };
}

/** `tasks[t]` lists the edges into t, each a producer's place and flags. Plain search, with no bitmaps. */
function waitsFor(tasks, consumer, producer, seen = new Set()) {
  return tasks[consumer].some(
    ([next, { waits }]) =>
      waits && (next === producer || (!seen.has(next) && waitsFor(tasks, next, producer, seen.add(next)))),
  );
}

const isRedundant = (tasks, consumer, producer) =>
  tasks[consumer].some(([other, { waits }]) => waits && other !== producer && waitsFor(tasks, other, producer));

/** Submits the graph, checks every edge and pin, and then runs it in a random order. Returns how many edges went. */
function check(tasks, random, options = {}) {
  const { graph, submit } = open({ slots: tasks.length, ...options });
  const ids = [];
  let cleared = 0;
  for (const [consumer, edges] of tasks.entries()) {
    const named = edges.map(([producer, flags]) => [ids[producer], flags]);
    ids.push(submit(named, random.between(0, (options.rings ?? 1) - 1)));
    const expected = edges.map(([producer, { waits, retains }]) => {
      const goes = waits && consumer - producer <= 64 && isRedundant(tasks, consumer, producer);
      cleared += Number(goes);
      return { producer: ids[producer], waits: waits && !goes, retains };
    });
    expect(graph.inspect(ids[consumer]).edges).toEqual(expected);
  }

  const left = new Set(tasks.keys());
  const retainers = (task) =>
    [...left].filter((consumer) => tasks[consumer].some(([producer, { retains }]) => producer === task && retains));
  for (const id of ids) graph.release(id);
  expect(ids.map((id) => graph.inspect(id).pins)).toEqual(ids.map((_, task) => retainers(task).length));

  const reclaimed = [];
  while (left.size > 0) {
    // Reduction must make no task ready any earlier or later than all of its edges would.
    const ready = [...left].filter((task) =>
      tasks[task].every(([producer, { waits }]) => !waits || !left.has(producer)),
    );
    expect([...left].filter((task) => graph.inspect(ids[task]).ready)).toEqual(ready);
    const next = random.pick(ready);
    graph.complete(ids[next]);
    left.delete(next);
    reclaimed.push(...graph.takeReclaimed().map((id) => ids.indexOf(id)));
    const unused = [...tasks.keys()].filter((task) => !left.has(task) && retainers(task).length === 0);
    expect(reclaimed.toSorted((a, b) => a - b)).toEqual(unused);
  }
  return cleared;
}

/** Every DAG of that many tasks, with each pair joined in each of the ways given. */
function* everyGraph(size, choices) {
  for (let code = 0; code < choices.length ** ((size * (size - 1)) / 2); code++) {
    let rest = code;
    yield Array.from({ length: size }, (_, consumer) =>
      Array.from({ length: consumer }, (_, producer) => {
        const flags = choices[rest % choices.length];
        rest = Math.floor(rest / choices.length);
        return flags ? [[producer, flags]] : [];
      }).flat(),
    );
  }
}

describe('against a plain search', () => {
  test.each([
    ['five tasks that wait', 5, [undefined, WAIT]],
    ['four tasks with every mix of flags', 4, [undefined, WAIT, RETAIN, BOTH]],
  ])('every graph of %s', (_, size, choices) => {
    const random = new Random(size);
    const cleared = everyGraph(size, choices).reduce((sum, tasks) => sum + check(tasks, random), 0);
    expect(cleared).toBeGreaterThan(1000);
  });

  test.each([0n, 2n ** 64n - 70n])('long random graphs on three rings, numbered from %s', (firstSequence) => {
    const random = new Random(7);
    const tasks = Array.from({ length: 120 }, (_, consumer) =>
      Array.from({ length: consumer }, (_, producer) => [producer, random.pick([WAIT, WAIT, BOTH, RETAIN])]).filter(
        () => random.chance(0.12),
      ),
    );
    expect(check(tasks, random, { rings: 3, firstSequence })).toBeGreaterThan(50);
  });
});

describe('reduction', () => {
  /** The last task waits for the first both directly and by way of the second. */
  function triangle(distance, flags, options = {}, rings = [0, 0, 0]) {
    const opened = open(options);
    const first = opened.submit([], rings[0]);
    const second = opened.submit([[first, WAIT]], rings[1]);
    for (let filler = 2; filler < distance; filler++) opened.submit();
    const edges = [
      [first, flags],
      [second, WAIT],
    ];
    const last = opened.submit(edges, rings[2]);
    expect(opened.flagsOf(second, last)).toEqual(WAIT);
    return { ...opened, first, second, last, long: opened.flagsOf(first, last) };
  }

  test.each([
    [63, DROPPED],
    [64, DROPPED],
    [65, WAIT],
  ])('at a distance of %i leaves %o', (distance, flags) => {
    expect(triangle(distance, WAIT).long).toEqual(flags);
  });

  test('a producer at the edge of the window lends no ancestors', () => {
    // Shifting by 64 on x86 shifts by nothing, which would make the old task's parent look like the newest task.
    const { submit, flagsOf } = open();
    const old = submit([[submit(), WAIT]]);
    const newest = Array.from({ length: 63 }, () => submit()).at(-1);
    const last = submit([
      [old, WAIT],
      [newest, WAIT],
    ]);
    expect([flagsOf(old, last), flagsOf(newest, last)]).toEqual([WAIT, WAIT]);
  });

  test.each([1n, 2n])('holds where the sequence wraps %s after the first task', (after) => {
    expect(triangle(2, WAIT, { firstSequence: 2n ** 64n - after }).long).toEqual(DROPPED);
  });

  test('crosses rings', () => {
    expect(triangle(2, WAIT, { rings: 3 }, [2, 0, 1]).long).toEqual(DROPPED);
    expect(triangle(65, WAIT, { rings: 3 }, [1, 1, 1]).long).toEqual(WAIT);
  });

  test('can be turned off', () => {
    expect(triangle(2, BOTH, { reduces: false }).long).toEqual(BOTH);
  });

  test('a demoted edge keeps its producer until the consumer is complete', () => {
    const { graph, finish, first, second, last, long } = triangle(2, BOTH);
    expect(long).toEqual(RETAIN);
    finish(first);
    finish(second);
    expect(graph.takeReclaimed()).toEqual([second]);
    finish(last);
    expect(graph.takeReclaimed()).toEqual([first, last]);
  });

  test('edges that spill past the bitmap are kept, and pinned like the rest', () => {
    const { graph, submit, flagsOf, finish } = open();
    const chain = [submit()];
    while (chain.length < 200) chain.push(submit([[chain.at(-1), WAIT]]));
    const last = submit(chain.map((task, place) => [task, place % 2 ? BOTH : WAIT]));
    for (const [place, task] of chain.entries()) {
      const distance = chain.length - place;
      expect(flagsOf(task, last)).toEqual({ waits: distance === 1 || distance > 64, retains: place % 2 === 1 });
    }
    chain.forEach(finish);
    expect(graph.takeReclaimed()).toEqual(chain.filter((_, place) => place % 2 === 0));
    finish(last);
    expect(graph.takeReclaimed()).toEqual([...chain.filter((_, place) => place % 2 === 1), last]);
  });
});

describe('slots', () => {
  test('a producer named twice has one edge and one pin', () => {
    const { graph, submit, flagsOf } = open();
    const producer = submit();
    const consumer = submit([RETAIN, WAIT, RETAIN].map((flags) => [producer, flags]));
    expect(flagsOf(producer, consumer)).toEqual(BOTH);
    expect(graph.inspect(producer).pins).toBe(2);
  });

  test("a reused slot has none of its last task's ancestors, and gives that task no edge", () => {
    const { graph, submit, flagsOf, finish } = open({ rings: 2, slots: 8 });
    const parent = submit();
    const others = Array.from({ length: 7 }, () => submit([], 1));
    const replaced = submit([[others.at(-1), WAIT]], 1);
    graph.complete(others.at(-1));
    finish(replaced);
    const unrelated = submit();
    const heir = submit([], 1);
    const last = submit([
      [replaced, BOTH],
      [heir, WAIT],
      [unrelated, WAIT],
      [parent, WAIT],
    ]);
    expect([heir, unrelated, parent].map((producer) => flagsOf(producer, last))).toEqual([WAIT, WAIT, WAIT]);
    expect(graph.inspect(last).edges).toHaveLength(3);
  });

  test('misuse is refused', () => {
    const { graph, submit } = open({ slots: 2 });
    const first = submit();
    const second = submit([[first, WAIT]]);
    expect(() => submit()).toThrow('The ring is full.');
    expect(() => graph.complete(second)).toThrow('not ready');
    graph.release(first);
    expect(() => graph.release(first)).toThrow('released already');
    graph.complete(first);
    expect(() => graph.complete(first)).toThrow('reclaimed');
  });
});
