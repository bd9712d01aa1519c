# shellcheck shell=bash
# A private one-node Slurm on loopback, with all its files in one folder.

daemons=()

is_listening() { grep -qE "^ *[0-9]+: [0-9A-F]+:$(printf %04X "$1") " /proc/net/tcp /proc/net/tcp6 2>/dev/null; }

# eventually WHAT COMMAND... waits up to five minutes for the command to succeed.
eventually() {
  local what=$1 deadline=$((SECONDS + 300))
  shift
  until "$@"; do
    ((SECONDS < deadline)) || fail "gave up waiting until $what"
    sleep 0.2
  done
}

node_is_idle() {
  kill -0 "${daemons[@]}" || fail "a daemon has stopped"
  [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]
}

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

start_cluster() {
  local folder=$1 port=26817 host
  host=$(hostname -s)
  while is_listening $port || is_listening $((port + 1)); do port=$((port + 2)); done
  mkdir "$folder/state" "$folder/spool"
  export SLURM_CONF=$folder/slurm.conf
  # A requeued job waits for its old credential to expire, hence cred_expire.
  cat >"$SLURM_CONF" <<CONF
ClusterName=arena
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$folder/munge.socket,cred_expire=10
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
CONF
  mungekey --create --keyfile="$folder/munge.key"
  munged --foreground --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
    --pid-file="$folder/munged.pid" --seed-file="$folder/munged.seed" &>"$folder/munged.log" &
  daemons+=($!)
  eventually "munged listens" test -S "$folder/munge.socket"
  slurmctld -D &>"$folder/slurmctld.log" &
  daemons+=($!)
  slurmd -D &>"$folder/slurmd.log" &
  daemons+=($!)
  eventually "the node is idle" node_is_idle
}

stop_cluster() {
  ((${#daemons[@]} > 0)) || return 0
  if ((${#daemons[@]} == 3)) && timeout 10 scancel --partition=all; then
    for _ in {1..50}; do queue_is_empty || sleep 0.2; done
  fi
  kill "${daemons[@]}" 2>/dev/null || true
  wait "${daemons[@]}" || true
}
