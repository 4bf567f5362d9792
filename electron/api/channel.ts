/** The only IPC channel. It has a file of its own so that the preload script bundles nothing else. */
export const IPC_CHANNEL = 'warpsheet';
