#!/bin/sh
# Serves a copy of the fixed sample runs with the CLI given as the argument.
set -e
cp -R "$(dirname "$0")/sample" "$TMPDIR/plant-shop"
cd "$TMPDIR/plant-shop"
# Marks each run as started here, as RunFolder.markAsStartedHere does.
for run in .paintproof/runs/*; do ls -di "$run" | awk '{ print $1 }' > "$run/origin"; done
exec "$1" review
