#include "players/process/channel.hpp"

#include <poll.h>

#include "base/system/errors.hpp"

namespace arena {
namespace {

thread_local std::array<char, 64 * kibibyte> read_buffer;

}  // namespace

void Channel::send(protocol::Request request, const Message* opening, const Message* arguments) {
  request.sequence = ++sequence_;
  reply_.header.calls_before = 0;
  encode_request(request, opening, arguments, request_frame_);
  if (request_frame_.size() > protocol::frame_limit)
    throw MachineError("a call is too long to send to a bot");
  write_all(pipes_.requests.get(), request_frame_);
}

void Channel::close_replies() {
  pipes_.replies.close();
  decoder_ = {};
}

void Channel::read_output() {
  const ssize_t count = ::read(pipes_.output.get(), read_buffer.data(), read_buffer.size());
  if (count == 0) pipes_.output.close();
  if (count > 0) on_output_({read_buffer.data(), static_cast<std::size_t>(count)});
}

Channel::Event Channel::await(Duration patience) {
  Event event = Event::activity;
  if (decoder_.empty() || reply_is_partial_) {
    // Replies are looked at first, so all that was printed before a reply is seen along with it.
    std::array<pollfd, 2> watched{{{pipes_.replies.get(), POLLIN, 0}, {pipes_.output.get(), POLLIN, 0}}};
    const int ready = poll(watched.data(), watched.size(),
                           static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(patience).count()));
    if (ready < 0 && errno != EINTR) fail_machine("cannot wait for a bot");
    if (ready <= 0) return Event::nothing;
    if (watched[1].revents != 0) read_output();
    if (watched[0].revents == 0) return event;
    const ssize_t count = ::read(pipes_.replies.get(), read_buffer.data(), read_buffer.size());
    if (count == 0) return Event::hang_up;
    if (count > 0) decoder_.feed({read_buffer.data(), static_cast<std::size_t>(count)});
  } else if (pollfd printed{pipes_.output.get(), POLLIN, 0}; poll(&printed, 1, 0) > 0) {
    read_output();
  }
  const ReplyDecoder::Status status = decoder_.take(reply_);
  reply_is_partial_ = status == ReplyDecoder::Status::incomplete;
  if (status == ReplyDecoder::Status::complete) event = Event::reply;
  return status == ReplyDecoder::Status::garbage ? Event::garbage : event;
}

}  // namespace arena
