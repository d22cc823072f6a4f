#!/usr/bin/env bash
# Run the quick workflow through a real one-machine SLURM, and compare its tables with the local run's.
#
#     sudo tests/cluster/slurm.sh [SETTING=VALUE ...]
#
# For a disposable Debian machine: it installs SLURM, and writes /etc/slurm/slurm.conf while it runs,
# because the executor plugin looks nowhere else. It refuses a machine that already has that file.
set -euo pipefail
cd "$(dirname "$0")/../.."
conf=/etc/slurm/slurm.conf
if [[ -e $conf ]]; then
    echo "$conf exists, and is left alone. Use a machine without SLURM." >&2
    exit 1
fi
if ! command -v slurmctld >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq slurmctld slurmd slurm-client munge
fi

state=$(mktemp -d)
daemons=()
stop() {
    kill "${daemons[@]}" || true
    wait
    rm -rf "$conf" "$state"
}
trap stop EXIT

host=$(hostname -s)
cat >"$conf" <<EOF
ClusterName=local
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=root
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
MpiDefault=none
MinJobAge=3600
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/controller.pid
SlurmdPidFile=$state/node.pid
NodeName=$host NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=$(free -m | awk '/^Mem/ {print int($2 * 0.9)}')
PartitionName=main Nodes=ALL Default=YES MaxTime=INFINITE State=UP
EOF
if ! munge --no-input >/dev/null 2>&1; then
    install -d -o munge -g munge /run/munge
    setpriv --reuid munge --regid munge --clear-groups munged --foreground 2>"$state/munge.log" &
    daemons+=($!)
    sleep 1
fi
slurmctld -D >"$state/controller.log" 2>&1 &
daemons+=($!)
slurmd -D >"$state/node.log" 2>&1 &
daemons+=($!)
timeout 60 bash -c 'until sinfo --noheader --states idle 2>/dev/null | grep -q idle; do sleep 1; done'

# An entry of several blocks of targets is fitted in one job here, and in four through SLURM.
python3 run.py setup
PYTHONPATH=tests .venv/bin/python -c "import numpy, planted
planted.regulons(numpy.random.default_rng(0), others=230, factors=2)[0].T.to_csv('$state/table.csv', index_label='gene')"
entry() { echo "datasets={planted: {file: $state/table.csv, regulators: [$(echo R{0..9},)], stability: 6, jobs: $1}}"; }

python3 run.py quick --quiet rules --config "$@" "$(entry 1)" results=results/quick
rm -rf results/slurm
# There is no accounting database, so job states come from squeue.
python3 run.py quick --quiet rules --profile profiles/slurm --slurm-status-command squeue --slurm-no-account \
    --slurm-init-seconds-before-status-checks 5 --max-threads "$(nproc)" --config "$@" "$(entry 4)" results=results/slurm
[[ -s results/slurm/logs/entry_part/planted.4-of-4.json ]]

tables() { (cd "$1" && find . -name '*.tsv' ! -name fang_run_times.tsv -print0 | sort -z | xargs -0 sha256sum); }
diff <(tables results/quick) <(tables results/slurm)
jobs=$(squeue --noheader --states completed | wc -l)
[[ $jobs -gt 0 ]]
echo "SLURM ran $jobs jobs, and all $(tables results/slurm | wc -l) tables equal the local run's."
