import { dialog, nativeTheme, type BrowserWindow, type FileFilter } from 'electron';
import type { PathPurpose } from '../api/contract.ts';
import type { Desktop } from '../app/application.ts';

const WARP: FileFilter = { name: 'Warpsheet workbook', extensions: ['warp'] };
const FORMATS: FileFilter[] = [
  WARP,
  { name: 'Excel workbook', extensions: ['xlsx'] },
  { name: 'Comma-separated values', extensions: ['csv'] },
  { name: 'Tab-separated values', extensions: ['tsv'] },
];
const ANY_FORMAT: FileFilter = { name: 'Workbooks', extensions: FORMATS.flatMap((format) => format.extensions) };

const DIALOGS: Record<PathPurpose, { title: string; filters?: FileFilter[] }> = {
  open: { title: 'Open', filters: [ANY_FORMAT, ...FORMATS] },
  saveAs: { title: 'Save As', filters: [WARP] },
  saveCopy: { title: 'Save a Copy', filters: [ANY_FORMAT, ...FORMATS] },
  merge: { title: 'Merge', filters: [WARP] },
  // Published models go by any name, such as G1 or g05_60.0.
  problem: { title: 'Choose a File' },
  export: { title: 'Export' },
};

export function desktopOf(window: BrowserWindow): Desktop {
  return {
    async choosePath({ purpose, suggestion }) {
      const options = { ...DIALOGS[purpose], defaultPath: suggestion || undefined };
      if (purpose === 'open' || purpose === 'merge' || purpose === 'problem') {
        const { filePaths } = await dialog.showOpenDialog(window, { ...options, properties: ['openFile'] });
        return filePaths[0] ?? null;
      }
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        ...options,
        properties: ['showOverwriteConfirmation', 'createDirectory'],
      });
      return canceled ? null : filePath;
    },
    setTheme(theme) {
      nativeTheme.themeSource = theme;
    },
  };
}
