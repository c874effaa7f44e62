#!/usr/bin/env bash
# Checks the code on the oldest Rust that the README names.
set -euo pipefail

oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
grep --quiet "Rust $oldest or later" README.md

toolchain=$TOOLS/rust-$oldest
if [ ! -x "$toolchain/bin/cargo" ]; then
    if command -v micromamba >/dev/null; then
        micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge "rust=$oldest"
    else
        rustup toolchain install --profile minimal "$oldest"
        toolchain=$(rustc "+$oldest" --print sysroot)
    fi
fi

export RUSTC=$toolchain/bin/rustc
"$RUSTC" --version | grep -F "rustc $oldest."
"$toolchain/bin/cargo" check --quiet --locked --offline --package dokulab \
    --config "target.'cfg(unix)'.linker='cc'" --target-dir target/oldest
