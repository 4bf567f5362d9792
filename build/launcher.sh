#!/bin/sh
# Starts the Warpsheet command line on the Node that it was built for, whatever `node` is on the PATH.
self=$(readlink -f "$0")
dist=${self%/*/*}

# A quip.network coordinator takes the name of an executable and no arguments, so each miner is a copy of this file.
case ${self##*/} in warpsheet-miner-*) set -- mine --algorithm "${self##*-}" "$@" ;; esac

# The headless archive carries its own Node, and a checkout has one among its packages.
for node in "$dist/runtime/node" "$dist/../node_modules/node/bin/node" node; do
  [ -x "$node" ] && break
done

# These are the NODE_FLAGS of electron/platform/processes.ts.
exec "$node" --disable-warning=ExperimentalWarning --max-semi-space-size=16 "$dist/cli.js" "$@"
