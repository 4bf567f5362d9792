import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { describeWithShared, sharedPath } from '../support/shared-data.ts';
import { shell } from './support.ts';

describeWithShared('scheduler', 'waits gives the report of the original simulator', () => {
  it.each(['random-96.deps.json', 'random-2000.deps.json.gz', 'real-decode-layers.deps.json.gz'])('for %s', (name) => {
    const { reports } = JSON.parse(readFileSync(sharedPath('scheduler', 'expected.json'), 'utf8'));
    const file = sharedPath('scheduler', name);
    expect(JSON.parse(shell().run(['waits', file, '--json']).stdout)).toEqual({ file, ...reports[name] });
  });
});

it("waits analyses a workbook's own plan", () => {
  const { run } = shell();
  // D reads B both directly and through C. The running balance in E is one task, with no edge to itself.
  run(['edit', 'book.warp'], 'B1:B99==A1+1\nC1:C99==B1*2\nD1:D99==B1+C1\nE2:E99==E1+D2\n');
  const report = JSON.parse(run(['waits', 'book.warp', '--window', '1,2', '--json']).stdout);
  expect(report).toMatchObject({
    tasks: 4,
    wait_pairs: 4,
    windows: { 1: { removed: 0 }, 2: { removed: 1, pure_drop: 1 } },
  });
});

const capture = (edges: object[]) => JSON.stringify({ tasks: [{ task_id: '1' }, { task_id: '2' }], edges });

it.each([
  [
    capture([
      { pred: '1', succ: '2' },
      { pred: '2', succ: '1' },
    ]),
    'Cannot analyse deps.json: its tasks wait for each other in a cycle, 1 -> 2 -> 1.',
  ],
  [
    capture([{ pred: '1', succ: '-2' }]),
    'Cannot open deps.json: edges[0].succ is not valid (expected an unsigned 64-bit number in decimal).',
  ],
  [
    capture([{ pred: '1', succ: 'two' }]),
    'Cannot open deps.json: edges[0].succ is not valid (expected an unsigned 64-bit number in decimal).',
  ],
  [capture([{ pred: '1', succ: '7' }]), 'Cannot open deps.json: task 7 waits for task 1, but is not among the tasks.'],
  ['{"tasks": [', 'Cannot open deps.json: it is not JSON (Unexpected end of JSON input).'],
  [
    gzipSync(capture([])).subarray(0, 20),
    'Cannot open deps.json: its compression is damaged (unexpected end of file).',
  ],
])('waits refuses a bad capture in one sentence: %#', (content, sentence) => {
  const { status, stdout, stderr } = shell({ 'deps.json': content }).run(['waits', 'deps.json', '--json']);
  expect({ status, stdout, stderr }).toEqual({ status: 1, stdout: '', stderr: `${sentence}\n` });
});
