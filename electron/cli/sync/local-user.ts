/** Somebody with an app of their own, all in this process. */
import type { AppEvent } from '../../api/contract.ts';
import type { ComputeOptions } from '../../api/devices.ts';
import type { Command, SheetArea, View } from '../../api/workbook.ts';
import { Workspace } from '../../app/workspace.ts';
import { areaNamed } from '../../workbook/authoring.ts';
import { localLauncher } from '../../workbook/host/answering.ts';

export class LocalUser implements AsyncDisposable {
  readonly workspace: Workspace;

  constructor(
    home: string,
    compute: ComputeOptions,
    onEvent: (event: AppEvent) => void = () => {},
    launch = localLauncher,
  ) {
    this.workspace = new Workspace({ home, compute, launch }, onEvent, (edit) => edit);
  }

  get isOnline(): boolean {
    const { state } = this.workspace.sharing;
    return state.role === 'replica' && state.status === 'online';
  }

  /** On the first sheet. */
  at(address: string): SheetArea {
    return { sheet: this.workspace.workbook.state.sheets[0]!.id, area: areaNamed(address) };
  }

  async run(command: Command): Promise<void> {
    await this.workspace.edit({ command });
  }

  enter(address: string, text: string): Promise<void> {
    return this.run({ type: 'enter', ...this.at(address), text });
  }

  /** The texts of the cells that are not blank, column after column. */
  async read(address: string): Promise<string[]> {
    const { json } = await this.workspace.workbook.request('sheet.view', this.at(address));
    return (JSON.parse(json) as View).cells.map(({ text }) => text);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.workspace.close();
  }
}
