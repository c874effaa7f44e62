#!/usr/bin/env bash
# Fails if a public item of the commit in .ci/release is gone, or has changed so that callers break.
set -euo pipefail

tool=$(bash .ci/get-semver-checks.sh)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
target=$PWD/target

# JSON is an unstable output. Allowing that for rustdoc alone keeps the builds that clippy made.
cat >"$work/rustdoc" <<'END'
#!/bin/sh
RUSTC_BOOTSTRAP=1 exec rustdoc "$@" -Z unstable-options --output-format json \
    --document-private-items --document-hidden-items --cap-lints allow
END
chmod +x "$work/rustdoc"

# Writes the description of each crate of this folder's workspace into the folder $1.
describe() {
    rm -rf "$target/doc"
    RUSTDOC=$work/rustdoc cargo doc --quiet --locked --workspace --lib --no-deps --target-dir "$target"
    rm "$target/doc/dokulab_testing.json"
    mkdir -p "$(dirname "$1")"
    mv "$target/doc" "$1"
}

release=$(cat .ci/release)
described=$TOOLS/api-$release-$(rustc --version | cut -d ' ' -f 2)
if [ ! -d "$described" ]; then
    git archive --prefix=source/ "$release" | tar --extract --touch --directory "$work"
    (cd "$work/source" && describe "$described")
fi
cp -r "$described" "$work/old"
describe "$work/new"

# The tool cannot follow a re-export into another crate. So the modules that have moved are cut out
# of the released description, and held against their new crates. cli/tests/release/paths.rs holds
# the re-exports themselves.
cd "$work/old"
# shellcheck disable=SC2016
edits='
    def module_id($name): . as $crate | .index["\(.root)"].inner["module"].items[]
        | select($crate.index["\(.)"].name == $name);
    def items($id): .index["\($id)"].inner["module"].items;
    def top: .index["\(.root)"];'
edit() { jq "$edits $3" "$1.json" >edited && mv edited "$2.json"; }
if [ ! -e dokulab_formats.json ]; then
    moved='[module_id("text", "sudokupad")]'
    edit dokulab_encoders dokulab_formats "items(.root) = $moved | top.name = \"dokulab_formats\""
    edit dokulab_encoders dokulab_encoders "items(.root) -= $moved"
    edit dokulab_strategies dokulab_techniques \
        'items(.root) = items(module_id("human")) | top.name = "dokulab_techniques"'
    edit dokulab_strategies dokulab_strategies 'items(.root) -= [module_id("human")]'
fi

# shellcheck disable=SC2016
printf '%s\0' *.json | xargs -0 -P "$(nproc)" -n 1 sh -c '
    "$0" semver-checks --release-type minor --baseline-rustdoc "$1" --current-rustdoc "../new/$1" \
        >"$1.log" 2>&1 || { cat "$1.log"; exit 1; }
    echo "$1:$(grep Checked "$1.log")"' "$tool"
