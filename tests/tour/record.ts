/** Takes the tour on GPU 0 and keeps what was seen. Usage: `node tests/tour/record.ts FILE [cpu]`. */
import { appendFileSync, writeFileSync } from 'node:fs';
import { takeTour } from './tour.ts';

const [path, backend] = process.argv.slice(2);
if (path === undefined) throw new Error('Name the file to record to.');

writeFileSync(path, '');
await takeTour({ backend: backend === 'cpu' ? 'cpu' : 'cuda', device: 0 }, (entry) => {
  appendFileSync(path, `${JSON.stringify(entry)}\n`);
  if ('scene' in entry) console.error(`${(performance.now() / 1000).toFixed(1)} s: ${entry.scene}`);
});
