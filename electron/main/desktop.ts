import { dialog, nativeTheme, type BrowserWindow, type FileFilter } from 'electron';
import type { Desktop } from '../app/application.ts';

const WARP: FileFilter = { name: 'Warpsheet workbook', extensions: ['warp'] };
const FORMATS: FileFilter[] = [
  WARP,
  { name: 'Excel workbook', extensions: ['xlsx'] },
  { name: 'Comma-separated values', extensions: ['csv'] },
  { name: 'Tab-separated values', extensions: ['tsv'] },
];
const ANY_FORMAT: FileFilter = { name: 'Workbooks', extensions: FORMATS.flatMap((format) => format.extensions) };

export function desktopOf(window: BrowserWindow): Desktop {
  return {
    async choosePath({ purpose, suggestion }) {
      const defaultPath = suggestion || undefined;
      if (purpose === 'open') {
        const filters = [ANY_FORMAT, ...FORMATS];
        const { filePaths } = await dialog.showOpenDialog(window, { defaultPath, filters, properties: ['openFile'] });
        return filePaths[0] ?? null;
      }
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title: purpose === 'saveAs' ? 'Save As' : 'Save a Copy',
        defaultPath,
        filters: purpose === 'saveAs' ? [WARP] : [ANY_FORMAT, ...FORMATS],
        properties: ['showOverwriteConfirmation', 'createDirectory'],
      });
      return canceled ? null : filePath;
    },
    setTheme(theme) {
      nativeTheme.themeSource = theme;
    },
  };
}
