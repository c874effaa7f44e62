#!/usr/bin/env bash
# The design at orders 3, 4 and 15 behind the host runs in cargo test; these are its own tests.
set -euo pipefail
hardware/tests/run.sh
