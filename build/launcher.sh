#!/bin/sh
# Starts the Warpsheet command line on the Node that it was built for, whatever `node` is on the PATH.
dist=$(dirname "$(dirname "$(readlink -f "$0")")")

# The headless archive carries its own Node, and a checkout has one among its packages.
for node in "$dist/runtime/node" "$dist/../node_modules/node/bin/node" node; do
  [ -x "$node" ] && break
done

exec "$node" --disable-warning=ExperimentalWarning "$dist/cli.js" "$@"
