import type { Command } from 'commander';
import { NOW } from '../api/checkpoints.ts';
import { wholeNumber } from './arguments.ts';
import type { OutputOptions } from './output.ts';

const FILE = ['<file>', 'a .warp'] as const;
const CHECKPOINT = ['<checkpoint>', 'its name or id'] as const;

export function addCheckpointCommands(program: Command): void {
  const common = (): OutputOptions => program.opts();
  const load = () => import('./checkpoints.ts');
  const group = program.command('checkpoints').description("list, name, compare and restore a workbook's checkpoints");
  group
    .command('list')
    .description('list them, newest first')
    .argument(...FILE)
    .action(async (file: string) => (await load()).list(file, common()));
  group
    .command('name')
    .description('take a named checkpoint, or name one that is there')
    .argument(...FILE)
    .argument('<name>')
    .argument('[checkpoint]', 'its name or id', NOW)
    .action(async (file: string, name: string, which: string) => (await load()).name(file, name, which, common()));
  group
    .command('diff')
    .description('list what differs between two checkpoints')
    .argument(...FILE)
    .argument('<from>', 'a name or an id')
    .argument('[to]', 'a name or an id', NOW)
    .option('--offset <n>', 'how many differences to skip', wholeNumber(0, Number.MAX_SAFE_INTEGER), 0)
    .option('--limit <n>', 'how many to list', wholeNumber(0, 1_000_000), 1000)
    .action(async (file: string, from: string, to: string, page: { offset: number; limit: number }) =>
      (await load()).diff(file, [from, to], { ...common(), ...page }),
    );
  group
    .command('restore')
    .description('take the workbook back to a checkpoint, with a new edit')
    .argument(...FILE)
    .argument(...CHECKPOINT)
    .action(async (file: string, which: string) => (await load()).restore(file, which, common()));
  group
    .command('delete')
    .description('delete a checkpoint')
    .argument(...FILE)
    .argument(...CHECKPOINT)
    .action(async (file: string, which: string) => (await load()).remove(file, which, common()));

  program
    .command('compact')
    .description('shrink a workbook, keeping its checkpoints and its ability to merge')
    .argument(...FILE)
    .option('--drop-automatic', 'first delete the checkpoints that have no name', false)
    .action(async (file: string, options: { dropAutomatic: boolean }) =>
      (await load()).compact(file, { ...common(), ...options }),
    );
}
