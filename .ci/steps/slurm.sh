#!/usr/bin/env bash
# Tests scripts/slurm.sh on a real one-node Slurm, which lives in a network namespace of its own.
# It uses the binary that `cargo test` built, or $DOKULAB.
set -euo pipefail
cd "$(dirname "$0")/../.."
DOKULAB=$(realpath "${DOKULAB:-${CARGO_TARGET_DIR:-target}/debug/dokulab}")
export DOKULAB

if [ "${1-}" != --in-namespace ]; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo --non-interactive)
    if ! "${as_root[@]}" unshare --net true; then
        echo "the Slurm test needs root and a network namespace" >&2
        exit 1
    fi
    exec "${as_root[@]}" env DOKULAB="$DOKULAB" unshare --net bash .ci/steps/slurm.sh --in-namespace
fi

script=$PWD/scripts/slurm.sh
work=$(mktemp -d)
daemons=()
clear_up() {
    [ $? = 0 ] || tail -n 20 "$work"/*.log "$work"/*/logs/* || true
    kill "${daemons[@]}" || true
    wait
    rm -rf "$work"
}
trap clear_up EXIT

wait_until() {
    for _ in {1..600}; do
        if "$@"; then return; fi
        sleep 0.1
    done
    echo "waited in vain for: $*" >&2
    return 1
}
node_is_idle() { [ "$(sinfo --noheader --format=%t)" = idle ]; }
queue_is_empty() { [ -z "$(squeue --noheader)" ]; }

start_slurm() {
    export SLURM_CONF=$work/slurm.conf
    mkdir state spool
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.sock
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/controller.pid
SlurmdPidFile=$work/node.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MailProg=/bin/true
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=4
PartitionName=main Nodes=ALL Default=YES
END
    # Name look-ups fail where the only address is 127.0.0.1, and the host's name must be local.
    ip link set lo up
    for address in 127.0.0.2 $(getent hosts "$(hostname -s)" | cut -d ' ' -f 1); do
        ip address replace "$address" dev lo
    done
    chmod 755 "$work"
    mungekey --create --keyfile=munge.key
    munged --foreground --key-file="$work/munge.key" --socket="$work/munge.sock" \
        --pid-file="$work/munge.pid" --seed-file="$work/munge.seed" &>munge.log &
    daemons+=($!)
    wait_until test -S munge.sock
    slurmctld -D &>controller.log &
    daemons+=($!)
    slurmd -D &>node.log &
    daemons+=($!)
    wait_until node_is_idle
}

outcomes() { cut -d , -f 1-7 "$1/runs.csv" | sort; }

cd "$work"
start_slurm
"$DOKULAB" convert <<<12..34.......... --to csv >"it's \$HOME.csv"
experiment=(order-3 "it's \$HOME.csv" -s propagate -s dlx --sample 20 --repeat 2)
"$DOKULAB" compare "${experiment[@]}" --no-plots --out whole &>whole.log
out='100%a run'

# A shard that fails is named, and the others are still merged.
mkdir -p "$out/shards/2"
touch "$out/shards/2/in-the-way"
status=0
"$script" 3 "$out" --wait --time=5 -- "${experiment[@]}" >first.log || status=$?
test "$status" = 1
grep -F 'Missing shards: 2/3.' first.log

# The same command again fills the gap, and finishes a shard that was cut short.
rm "$out/shards/2/in-the-way"
truncate --size=1000 "$out/shards/3/runs.csv"
rm -r "$out/merged"
"$script" 3%2 "$out" -- "${experiment[@]}" >second.log
wait_until queue_is_empty
diff <(outcomes whole) <(outcomes "$out/merged")
test "$(outcomes "$out/merged" | grep -c ,solved,)" = 84
test -s "$out/merged/report.html"

# A wrong answer is a failure too.
echo 'read -r _; echo ready; while read -r _; do read -r _; echo 0; done' >denier.sh
status=0
"$script" 1 denied --wait -- order-3 --sample 1 -s 'exec:cmd=sh denier.sh' >third.log || status=$?
test "$status" = 1
grep -F 'was wrong' third.log
echo "Slurm ran three shards, and their merge equals the whole run."
