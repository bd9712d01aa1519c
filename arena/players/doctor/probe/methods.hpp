#pragma once

namespace arena::probe {

// What the probe bot can be asked to try. It answers 1 if it got its way, and 0 if it was refused.
// The call's one number or one text is the only thing that it aims at.
enum Method {
  read_file,
  change_file,
  start_process,
  start_thread,
  connect_to_port,
  signal_process,
  read_process,
  see_environment,
  allocate_mebibytes,
  compute_milliseconds,
  sleep_milliseconds
};

}  // namespace arena::probe
