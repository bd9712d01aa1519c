#include "referee/case.hpp"

#include <nettle/base64.h>

#include <algorithm>
#include <numeric>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"

namespace arena {
namespace {

// A token begins with this, plus the parts that it has beyond the plain layout.
constexpr char plain_layout = '1';
constexpr int with_all_limits = 1, with_own_marks = 2;
constexpr std::size_t checksum_size = 3;

[[noreturn]] void refuse_token() {
  throw InputError("--case: this token is damaged or cut short; copy all of it, as one word");
}

std::string checksum(std::string_view bytes) {
  const std::uint64_t hash = Digest().add(bytes).number();
  return {static_cast<char>(hash), static_cast<char>(hash >> 8), static_cast<char>(hash >> 16)};
}

// Numbers take seven bits a byte, with the sign in the lowest bit.
struct TokenWriter {
  std::string bytes;

  void number(std::int64_t value) {
    auto rest = static_cast<std::uint64_t>(value) << 1 ^ (value < 0 ? UINT64_MAX : 0);
    for (; rest >= 128; rest >>= 7) bytes += static_cast<char>(rest | 128);
    bytes += static_cast<char>(rest);
  }
  void text(std::string_view value) {
    number(std::ssize(value));
    bytes += value;
  }
  void message(const Message& value) {
    // A single small number, the commonest answer, takes one byte.
    const bool tiny = value.texts.empty() && value.numbers.size() == 1 && value.numbers[0] >= 0;
    number(tiny ? -1 - std::int64_t{value.numbers[0]} : std::ssize(value.numbers));
    if (tiny) return;
    for (const int item : value.numbers) number(item);
    number(std::ssize(value.texts));
    for (const std::string& item : value.texts) text(item);
  }
};

struct TokenReader {
  std::string_view bytes;

  std::int64_t number() {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      if (bytes.empty() || shift > 63) refuse_token();
      const auto byte = static_cast<unsigned char>(bytes.front());
      bytes.remove_prefix(1);
      value |= std::uint64_t{byte & 127U} << shift;
      if (byte < 128) return static_cast<std::int64_t>(value >> 1 ^ (0 - (value & 1)));
    }
  }
  std::string text() {
    const auto size = static_cast<std::size_t>(number());
    if (size > bytes.size()) refuse_token();
    std::string value(bytes.substr(0, size));
    bytes.remove_prefix(size);
    return value;
  }
  Message message() {
    Message value;
    std::int64_t count = number();
    if (count < 0) return {{static_cast<int>(-1 - count)}, {}};
    for (; count > 0; --count) value.numbers.push_back(static_cast<int>(number()));
    for (count = number(); count > 0; --count) value.texts.push_back(text());
    return value;
  }
};

}  // namespace

char mark_of(const Message& answer) {
  TokenWriter writer;
  writer.message(answer);
  // Answers that differ in one small number never share a mark.
  return static_cast<char>(std::accumulate(
      writer.bytes.begin(), writer.bytes.end(), 0U,
      [](unsigned sum, char byte) { return (sum * 37 + static_cast<unsigned char>(byte)) % 251; }));
}

Case case_of(const Game& game, const Setup& setup, const GameRecord& record, Side side, std::uint64_t seed,
             const Limits& limits) {
  Case made{game.id(), setup, side, seed, limits};
  std::string marks;
  for (const Turn& turn : record.turns) {
    if (turn.side != side) made.opponent_answers.push_back(turn.answer);
    if (turn.side == side && !turn.is_stand_in) marks += mark_of(turn.answer);
  }
  // An opponent with one answer has not reacted to the bot, unless they take turns.
  if (made.opponent_answers.size() > (game.is_of_turns() ? 0 : 1)) made.own_marks = marks;
  made.rank_by = record.rank_by;
  made.ended_in_fault = record.faults[side].has_value();
  if (record.faults[side]) made.earlier_games = record.faults[side]->earlier_games;
  return made;
}

std::string to_token(const Case& one_case) {
  TokenWriter writer;
  writer.text(one_case.game);
  writer.message(one_case.setup);
  // The side's lowest bit, three flags, and the rest of the side.
  const auto side = static_cast<std::int64_t>(one_case.side);
  writer.number(side % 2 + (one_case.ended_in_fault ? 2 : 0) + (one_case.needs_checks ? 4 : 0) +
                (one_case.rank_by == RankBy::points ? 8 : 0) + side / 2 * 16);
  writer.number(static_cast<std::int64_t>(one_case.seed));
  writer.number(one_case.earlier_games);
  const Limits usual;
  const Limits& limits = one_case.limits;
  writer.number((limits.move_limit().value_or(Duration{}) - usual_move_limit).count());
  writer.number((limits.startup - usual.startup).count());
  writer.number(limits.memory - usual.memory);
  const bool is_full = !limits.has_plain_clock() || limits.files != usual.files || !limits.packages.empty();
  if (is_full) {
    for (const Duration time :
         {limits.game.value_or(Duration{}), limits.increment, limits.setup.value_or(Duration{})})
      writer.number(time.count());
    writer.message({{limits.late_moves, static_cast<int>(limits.files)},
                    {limits.packages.begin(), limits.packages.end()}});
  }
  if (one_case.own_marks) writer.text(*one_case.own_marks);
  for (const Message& answer : one_case.opponent_answers) writer.message(answer);
  const std::string bytes = writer.bytes + checksum(writer.bytes);

  base64_encode_ctx context{};
  base64url_encode_init(&context);
  std::string token(BASE64_ENCODE_LENGTH(bytes.size()) + BASE64_ENCODE_FINAL_LENGTH, '=');
  base64_encode_final(&context,
                      &token[base64_encode_update(&context, token.data(), bytes.size(),
                                                  reinterpret_cast<const std::uint8_t*>(bytes.data()))]);
  const int parts = (is_full ? with_all_limits : 0) + (one_case.own_marks ? with_own_marks : 0);
  return static_cast<char>(plain_layout + parts) + token.substr(0, token.find('='));
}

Case from_token(std::string_view token) {
  const int parts = token.empty() ? -1 : token[0] - plain_layout;
  if (parts < 0 || parts > with_all_limits + with_own_marks) {
    throw InputError("--case: this is not a token, or it is from a newer version of the arena");
  }
  token.remove_prefix(1);
  base64_decode_ctx context{};
  base64url_decode_init(&context);
  std::string bytes(BASE64_DECODE_LENGTH(token.size()), '\0');
  std::size_t size = 0;
  auto* target = reinterpret_cast<std::uint8_t*>(bytes.data());
  if (base64_decode_update(&context, &size, target, token.size(), token.data()) == 0 ||
      size < checksum_size) {
    refuse_token();
  }
  TokenReader reader{std::string_view(bytes).substr(0, size - checksum_size)};
  if (checksum(reader.bytes) != bytes.substr(size - checksum_size, checksum_size)) refuse_token();

  Case read;
  read.game = reader.text();
  read.setup = reader.message();
  const std::int64_t flags = reader.number();
  read.side = static_cast<Side>((flags & 1) | (flags >> 4 & 3) << 1);
  read.rank_by = (flags & 8) != 0 ? RankBy::points : RankBy::wins;
  read.ended_in_fault = (flags & 2) != 0;
  read.needs_checks = (flags & 4) != 0;
  read.seed = static_cast<std::uint64_t>(reader.number());
  read.earlier_games = reader.number();
  const auto change = [&] { return std::clamp(reader.number(), INT64_MIN / 2, INT64_MAX / 2); };
  const auto unless_zero = [](Duration time) {
    return time == Duration{} ? std::nullopt : std::optional(time);
  };
  read.limits.move = unless_zero(usual_move_limit + Duration(change()));
  read.limits.startup += Duration(change());
  read.limits.memory += change();
  if ((parts & with_all_limits) != 0) {
    read.limits.game = unless_zero(Duration(change()));
    read.limits.increment = Duration(change());
    read.limits.setup = unless_zero(Duration(change()));
    const Message rest = reader.message();
    if (rest.numbers.size() != 2) refuse_token();
    read.limits.late_moves = rest.numbers[0];
    read.limits.files = static_cast<std::size_t>(rest.numbers[1]);
    read.limits.packages = {rest.texts.begin(), rest.texts.end()};
  }
  if ((parts & with_own_marks) != 0) read.own_marks = reader.text();
  while (!reader.bytes.empty()) read.opponent_answers.push_back(reader.message());
  if (!read.limits.in_range()) refuse_token();
  return read;
}

std::string replay_command(const std::string& bot, const Case& one_case) {
  return "arena replay --bot " + text::shell_word(bot.starts_with('-') ? "./" + bot : bot) + " --case " +
         to_token(one_case);
}

}  // namespace arena
