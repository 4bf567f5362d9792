/** Where Warpsheet keeps its data, and where its own built files are. */
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** An empty variable counts as unset, as it does in the XDG specification. */
function folderFromEnvironment(name: string): string | undefined {
  const value = process.env[name];
  return value ? resolve(value) : undefined;
}

/** The folder that Electron calls `appData`, found without Electron so that the CLI and the app agree. */
function applicationDataFolder(): string {
  switch (process.platform) {
    case 'win32':
      return folderFromEnvironment('APPDATA') ?? join(homedir(), 'AppData', 'Roaming');
    case 'darwin':
      return join(homedir(), 'Library', 'Application Support');
    default:
      return folderFromEnvironment('XDG_CONFIG_HOME') ?? join(homedir(), '.config');
  }
}

/** The folder for drafts, jobs and settings. It may not exist yet. */
export function warpsheetHome(): string {
  return folderFromEnvironment('WARPSHEET_HOME') ?? join(applicationDataFolder(), 'Warpsheet');
}

// Every bundle lies at the top of the built folder, whatever that is called once it is shipped.
export const runsFromSource = import.meta.filename.endsWith('.ts');
const dist = runsFromSource ? resolve(import.meta.dirname, '..', '..', 'dist') : import.meta.dirname;

/** The path of a built file, such as `distPath('warpsheet.node')`. */
export const distPath = (...parts: string[]): string => join(dist, ...parts);

/** A path typed into a dialog has not been through a shell. */
export const typedPath = (path: string): string => resolve(path.replace(/^~(?=$|\/)/, homedir));
