#!/usr/bin/env bash
# Lints and type-checks all JavaScript, then runs the browser tests against the debug binary.
set -euo pipefail

# Debian's packages would displace a Node.js from elsewhere, so they are only the fallback.
if ! command -v npm >/dev/null; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends nodejs npm
fi

npm ci --no-audit --no-fund
npm run lint
npm test
