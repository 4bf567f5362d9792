/** LibreOffice as a second reader of our files, and a second calculator. */
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

/** By default it shows the results that a file holds. */
const ALWAYS_RECALCULATE = `<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
  <item oor:path="/org.openoffice.Office.Calc/Formula/Load">
    <prop oor:name="OOXMLRecalcMode"><value>0</value></prop>
  </item>
</oor:items>`;

/**
 * Has LibreOffice open these .xlsx files, recalculate them and save them in `folder`, all in one start and with a
 * profile of its own. Returns the paths of the copies.
 */
export async function resaveInLibreOffice(paths: readonly string[], folder: string): Promise<string[]> {
  const profile = join(folder, 'profile');
  mkdirSync(join(profile, 'user'), { recursive: true });
  writeFileSync(join(profile, 'user', 'registrymodifications.xcu'), ALWAYS_RECALCULATE);
  const options = [`-env:UserInstallation=${pathToFileURL(profile).href}`, '--headless'];
  await promisify(execFile)('soffice', [...options, '--convert-to', 'xlsx', '--outdir', folder, ...paths], {
    env: { ...process.env, LC_ALL: 'C.UTF-8' },
  });
  return paths.map((path) => join(folder, basename(path)));
}
