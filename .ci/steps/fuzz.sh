#!/usr/bin/env bash
# The fuzz targets are outside the workspace, so they are linted here. docs/files.md says how to run them.
set -euo pipefail

cargo fmt --manifest-path fuzz/Cargo.toml --check
cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings
