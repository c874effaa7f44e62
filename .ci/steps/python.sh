#!/usr/bin/env bash
# Lints and type-checks all Python.
set -euo pipefail
git ls-files -z '*.py' | xargs -0 flake8 --max-line-length 100
git ls-files -z '*.py' | xargs -0 mypy --strict --cache-dir /dev/null
