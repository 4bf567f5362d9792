import type { sharingRequests } from '../../api/sharing.ts';
import type { Handlers } from '../application.ts';
import type { Workspace } from '../workspace.ts';

export const sharingHandlers = (workspace: Workspace): Pick<Handlers, keyof typeof sharingRequests> => ({
  'sharing.start': ({ settings }) => workspace.sharing.start(settings, { lasting: true }),
  'sharing.stop': () => workspace.sharing.stop(),
  'sharing.addLink': ({ access, label }) => workspace.sharing.addLink(access, label),
  'sharing.revoke': ({ id }) => workspace.sharing.revoke(id),
  'sharing.pause': ({ paused }) => workspace.sharing.pause(paused),
  'sharing.leave': () => workspace.sharing.belong(undefined),
  'presence.select': (selection) => workspace.sharing.owner.select(selection),
  'presence.name'({ name }) {
    workspace.sharing.owner.rename(name);
    workspace.sharing.announceState();
  },
});
