import { ESLint } from 'eslint';
import ts from 'typescript-eslint';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../../build/layout.ts';

// The project's own configuration, less type information, which files that do not exist cannot have.
const eslint = new ESLint({ cwd: ROOT, overrideConfig: ts.configs.disableTypeChecked });

async function objections(filePath: string, code: string): Promise<string[]> {
  const [result] = await eslint.lintText(code, { filePath });
  return result!.messages
    .filter(({ ruleId, fatal }) => fatal || ruleId === 'warpsheet/layering')
    .map(({ message }) => message);
}

describe('the import rules', () => {
  it.each([
    ['electron/cli/x.ts', "import 'electron';", 'cli may not import Electron.'],
    ['electron/workbook/x.ts', "import type { App } from 'electron/main';", 'workbook may not import Electron.'],
    ['electron/cli/x.ts', "import '../main/menu.ts';", 'cli may not import main.'],
    ['electron/workbook/a/x.ts', "export * from '../../app/y.ts';", 'workbook may not import app.'],
    ['electron/devices/x.ts', "await import('../workbook/y.ts');", 'devices may not import workbook.'],
    ['electron/addon/x.ts', "type Y = import('../devices/y.ts').Y;", 'addon may not import devices.'],
    ['electron/platform/x.ts', "export { y } from '../addon/y.ts';", 'platform may not import addon.'],
    ['electron/api/x.ts', "import '../platform/paths.ts';", 'api may not import platform.'],
    ['electron/api/x.ts', "import 'node:fs';", 'api may not import Node.'],
    ['electron/preload/x.ts', "import '../app/y.ts';", 'preload may not import app.'],
    ['electron/app/x.ts', "import '../../build/layout.ts';", 'app may not import build.'],
    ['electron/unlisted/x.ts', "import '../addon/y.ts';", 'unlisted may not import addon.'],
    ['electron/workbook/x.ts', "require(distPath('warpsheet.node'));", 'workbook may not load native code.'],
    ['electron/workbook/x.ts', "import 'hyperformula';", 'hyperformula is for benchmarks only.'],
    ['renderer/x.ts', "import 'fs';", 'renderer may not import Node.'],
    ['renderer/x.ts', "import '../electron/workbook/y.ts';", 'renderer may not import workbook.'],
    ['renderer/X.svelte', '<script lang="ts">import "electron";</script>', 'renderer may not import Electron.'],
  ])('stop %s from `%s`', async (file, code, objection) => {
    expect(await objections(file, code)).toEqual([objection]);
  });

  it.each([
    ['electron/main/x.ts', "import 'electron'; import '../app/y.ts'; import '../platform/paths.ts';"],
    ['electron/preload/x.ts', "import 'electron'; import '../api/y.ts';"],
    ['electron/optimize/x.ts', "import '../workbook/y.ts'; import '../jobs/y.ts'; import 'node:fs';"],
    ['electron/addon/x.ts', "require(distPath('warpsheet.node'));"],
    ['renderer/sheet/x.ts', "import '../../electron/api/grid.ts'; import '../controls/y.ts'; import 'svelte';"],
  ])('let %s use `%s`', async (file, code) => {
    expect(await objections(file, code)).toEqual([]);
  });
});
