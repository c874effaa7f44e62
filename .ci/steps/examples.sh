#!/usr/bin/env bash
# Runs each bench once, and the example of an outside strategy through the lab.
set -euo pipefail

cargo test --workspace --bench solving

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
cargo build --workspace --example own_strategy
target/debug/examples/own_strategy compare order-3 -s fewest -s propagate --sample 5 --timeout 1m \
    --out "$out/run"
[ "$(grep -c ',fewest,.*,solved,' "$out/run/runs.csv")" = 5 ]
[ -s "$out/run/report.html" ]
