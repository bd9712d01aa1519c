#include "players/process/frames.hpp"

#include <doctest/doctest.h>

#include <cstring>

namespace arena {
namespace {

using Status = ReplyDecoder::Status;

std::string bytes_of(const protocol::Reply& header) {
  return {reinterpret_cast<const char*>(&header), sizeof header};
}

// Replies and requests lay out their messages alike.
std::string reply_frame(const Message& message, std::uint32_t sequence = 1) {
  std::string frame;
  encode_request({}, nullptr, &message, frame);
  protocol::Request request;
  std::memcpy(&request, frame.data(), sizeof request);
  return bytes_of({.sequence = sequence, .message = request.arguments}) + frame.substr(sizeof request);
}

Status status_of(const std::string& bytes) {
  ReplyDecoder decoder;
  decoder.feed(bytes);
  HostReply reply;
  return decoder.take(reply);
}

}  // namespace

TEST_CASE("replies come out whole and in order, however the bytes are cut") {
  const std::vector<Message> messages{{}, {{1, -2, 3}, {}}, {{}, {"a"}}, {{7}, {"", "four", "Damage +1"}}};
  std::string stream;
  for (std::uint32_t i = 0; i < messages.size(); ++i) stream += reply_frame(messages[i], i);
  for (std::size_t piece = 1; piece <= stream.size(); ++piece) {
    ReplyDecoder decoder;
    std::vector<Message> decoded;
    for (std::size_t at = 0; at < stream.size(); at += piece) {
      decoder.feed(stream.substr(at, piece));
      for (HostReply reply; decoder.take(reply) == Status::complete; decoded.push_back(reply.message)) {
        CHECK(reply.header.sequence == decoded.size());
      }
    }
    CHECK(decoded == messages);
    CHECK(decoder.empty());
  }
}

TEST_CASE("half a reply is incomplete") {
  const std::string frame = reply_frame({{1, 2}, {"text"}});
  for (std::size_t size = 0; size < frame.size(); ++size)
    CHECK(status_of(frame.substr(0, size)) == Status::incomplete);
}

TEST_CASE("a header that no host would write is garbage at once") {
  CHECK(status_of(bytes_of({.mark = 0})) == Status::garbage);
  CHECK(status_of(bytes_of({.report = protocol::Report::count})) == Status::garbage);
  CHECK(status_of(bytes_of({.phase = static_cast<protocol::Phase>(4)})) == Status::garbage);
  // The first two would wrap round to nothing in 32 bits.
  for (const protocol::Extent extent : {protocol::Extent{1U << 30, 0}, {0, ~0U}, {~0U, ~0U}}) {
    CHECK(status_of(bytes_of({.message = extent})) == Status::garbage);
  }
}

TEST_CASE("the longest reply fills a frame exactly") {
  constexpr std::size_t most = (protocol::frame_limit - sizeof(protocol::Reply)) / 4;
  CHECK(status_of(reply_frame({std::vector<int>(most), {}})) == Status::complete);
  CHECK(status_of(reply_frame({std::vector<int>(most + 1), {}})) == Status::garbage);
}

TEST_CASE("a text with no end is dropped, and missing fields read as empty") {
  ReplyDecoder decoder;
  decoder.feed(bytes_of({.message = {0, 4}}) + std::string("a\0bc", 4));
  HostReply reply{{}, {{9}, {"left", "over"}}};
  REQUIRE(decoder.take(reply) == Status::complete);
  CHECK(reply.message == Message{{}, {"a"}});
  CHECK(reply.number(0) == 0);
  CHECK(reply.text(1).empty());
}

}  // namespace arena
