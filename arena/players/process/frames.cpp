#include "players/process/frames.hpp"

#include <cstring>

namespace arena {
namespace {

protocol::Extent append_message(const Message* message, std::string& frame) {
  if (message == nullptr) return {};
  std::string texts;
  const arena_message packed = detail::pack(*message, texts);
  frame.append(reinterpret_cast<const char*>(packed.numbers), sizeof(int) * packed.number_count);
  frame.append(texts).append((4 - texts.size() % 4) % 4, '\0');
  return {packed.number_count, packed.texts_size};
}

// The rest of a frame is left for a game's opening.
constexpr std::size_t script_limit = protocol::frame_limit / 4;

protocol::Extent append_to_script(const Message& message, std::vector<int>& script) {
  for (const int number : message.numbers) script.push_back(number);
  if (message.texts.empty()) return {static_cast<std::uint32_t>(message.numbers.size()), 0};
  std::string texts;
  const arena_message packed = detail::pack(message, texts);
  const std::size_t place = script.size();
  script.resize(place + (texts.size() + 3) / 4);
  std::memcpy(&script[place], texts.data(), texts.size());
  return {packed.number_count, packed.texts_size};
}

}  // namespace

std::size_t encode_script(const Forecast& forecast, Message& script) {
  std::vector<int>& numbers = script.numbers;
  numbers.clear();
  std::size_t count = 0;
  for (const auto& [call, guess] : forecast.exchanges) {
    const std::size_t place = numbers.size();
    numbers.resize(place + sizeof(protocol::ScriptedCall) / sizeof(int));
    const protocol::ScriptedCall header{call->method, append_to_script(call->arguments, numbers),
                                        append_to_script(*guess, numbers)};
    std::memcpy(&numbers[place], &header, sizeof header);
    if (sizeof(int) * numbers.size() > script_limit) {
      numbers.resize(place);
      break;
    }
    ++count;
  }
  return count;
}

void encode_request(protocol::Request request, const Message* opening, const Message* arguments,
                    std::string& frame) {
  frame.resize(sizeof request);
  request.opening = append_message(opening, frame);
  request.arguments = append_message(arguments, frame);
  std::memcpy(frame.data(), &request, sizeof request);
}

ReplyDecoder::Status ReplyDecoder::take(HostReply& reply) {
  protocol::Reply& header = reply.header;
  if (pending_.size() < sizeof header) return Status::incomplete;
  std::memcpy(&header, pending_.data(), sizeof header);
  const std::uint64_t size = sizeof header + header.message.bytes();
  if (header.mark != protocol::Reply().mark || header.report >= protocol::Report::count ||
      header.phase > protocol::Phase::destructor || size > protocol::frame_limit) {
    return Status::garbage;
  }
  if (pending_.size() < size) return Status::incomplete;

  const char* numbers = pending_.data() + sizeof header;
  const std::size_t numbers_size = sizeof(int) * header.message.number_count;
  detail::unpack({nullptr, numbers + numbers_size, 0, header.message.texts_size}, reply.message);
  reply.message.numbers.resize(header.message.number_count);
  if (numbers_size > 0) std::memcpy(reply.message.numbers.data(), numbers, numbers_size);
  pending_.erase(0, size);
  return Status::complete;
}

}  // namespace arena
