import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { temporaryFolder } from '../../app/support/temporary.ts';
import { WARPSHEET } from '../../cli/support.ts';
import { AppWindow } from './app-window.ts';
import { SolversPage } from './solvers-page.ts';

/** A new home that the window and the command line share. */
export function solversHome(files: Record<string, string> = {}) {
  const home = temporaryFolder();
  const at = (name: string) => join(home, name);
  for (const [name, content] of Object.entries({ 'start.csv': '1\n', ...files })) writeFileSync(at(name), content);
  const options = { cwd: home, env: { ...process.env, WARPSHEET_HOME: home } };
  const cli = (...args: string[]) =>
    JSON.parse(execFileSync(WARPSHEET, [...args, '--json'], { ...options, encoding: 'utf8', stdio: 'pipe' }));

  async function launch() {
    const window = await AppWindow.launch(home, at('start.csv'));
    onTestFinished(async () => {
      await window[Symbol.asyncDispose]();
      expect(window.errors).toEqual([]);
    });
    return { window, page: window.page, solvers: new SolversPage(window.page) };
  }
  return { at, options, cli, launch };
}
