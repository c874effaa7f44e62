#!/usr/bin/env bash
# Runs `dokulab compare` as a Slurm job array, and merges the shards when the last has ended.
set -euo pipefail

usage() {
    cat <<'END'
usage: slurm.sh SHARDS FOLDER [--wait] [SBATCH OPTION...] -- [COMPARE ARGUMENT...]

  SHARDS   the number of tasks; 64%8 lets 8 of 64 run at a time
  FOLDER   gets shards/, logs/ and merged/; every node must see it
  --wait   returns when the merged report is written, with exit code 1 if an answer was wrong
           or a shard is missing or unfinished

The same command again finishes the shards that were cut short.
DOKULAB names the program, if it is not `dokulab` on the PATH.
END
}

fail() {
    echo "error: $1" >&2
    exit 2
}

run_shard() {
    local program=$1 folder=$2 count=$3 index=$SLURM_ARRAY_TASK_ID
    shift 3
    exec "$program" compare --shard "$index/$count" --out "$folder/shards/$index" \
        --resume --no-plots "$@"
}

merge() {
    local program=$1 folder=$2 manifest started=()
    for manifest in "$folder"/shards/*/manifest.json; do
        if [ -f "$manifest" ]; then started+=("${manifest%/*}"); fi
    done
    [ ${#started[@]} -gt 0 ] || fail "no shard started; the causes are in $folder/logs"
    exec "$program" report --require-complete "${started[@]}" --out "$folder/merged"
}

submit() {
    local shards=$1 folder=$2 options=() waiting=() program logs array status=0
    shift 2
    [[ $shards =~ ^[1-9][0-9]*(%[1-9][0-9]*)?$ ]] || fail "SHARDS is a number, not '$shards'"
    while [ "${1-}" != -- ]; do
        [ $# -gt 0 ] || fail "put -- before the arguments of compare"
        if [ "$1" = --wait ]; then waiting=(--wait); else options+=("$1"); fi
        shift
    done
    shift
    command -v sbatch >/dev/null || fail "sbatch is not on the PATH; run this on a Slurm login node"
    program=$(command -v "${DOKULAB:-dokulab}") || fail "dokulab is not on the PATH; set DOKULAB"
    program=$(realpath -- "$program")
    mkdir -p -- "$folder/logs"
    folder=$(realpath -- "$folder")
    logs=${folder//%/%%}/logs

    # The jobs run copies of this script, so every argument reaches them as it is.
    array=$(sbatch --job-name=dokulab "${options[@]}" --parsable --array="1-$shards" \
        --output="$logs/shard-%a.txt" --open-mode=append \
        "$(realpath -- "$0")" --shard-job "$program" "$folder" "${shards%\%*}" "$@")
    array=${array%;*}
    echo "Submitted the shards as job array $array."
    sbatch --job-name=dokulab-merge "${options[@]}" "${waiting[@]}" --dependency="afterany:$array" \
        --output="$logs/merge.txt" "$(realpath -- "$0")" --merge-job "$program" "$folder" || status=$?
    if [ ${#waiting[@]} -gt 0 ]; then
        cat -- "$folder/logs/merge.txt"
    elif [ "$status" = 0 ]; then
        echo "The report will be $folder/merged/report.html"
    fi
    return "$status"
}

case "${1-}" in
--shard-job) run_shard "${@:2}" ;;
--merge-job) merge "${@:2}" ;;
-h | --help) usage ;;
*)
    if [ $# -lt 2 ]; then
        usage >&2
        exit 2
    fi
    submit "$@"
    ;;
esac
