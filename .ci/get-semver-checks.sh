#!/usr/bin/env bash
# Builds cargo-semver-checks unless it is there, and prints its path.
set -euo pipefail

version=0.47.0
root=$TOOLS/cargo-semver-checks-$version
if [ ! -x "$root/bin/cargo-semver-checks" ]; then
    # Unoptimised, it builds in a quarter of the time and is still fast enough.
    CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_DEBUG=false CARGO_PROFILE_RELEASE_LTO=off \
        cargo install --quiet --locked --root "$root" "cargo-semver-checks@$version"
fi
echo "$root/bin/cargo-semver-checks"
