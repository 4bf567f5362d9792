import type { ReplicaStatus } from '../../electron/api/sharing.ts';

export const STATUSES = {
  connecting: { label: 'Connecting…', tone: 'muted' },
  syncing: { label: 'Catching up…', tone: 'muted' },
  online: { label: 'Connected', tone: 'good' },
  offline: { label: 'Offline', tone: 'danger' },
  paused: { label: 'Working offline', tone: 'muted' },
  revoked: { label: 'Link revoked', tone: 'danger' },
} as const satisfies Record<ReplicaStatus, unknown>;
