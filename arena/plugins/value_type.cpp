#include "plugins/value_type.hpp"

#include <algorithm>
#include <arena/fields.hpp>
#include <nlohmann/json.hpp>
#include <span>

#include "base/text/quantities.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"

namespace arena::plugin {
namespace {

struct Misfit : std::exception {};

void require_sound(const Json& type, const std::string& path) {
  if (type.contains("has_more"))
    throw std::runtime_error(
        path + " has a member that ARENA_FIELDS does not name, so it does not survive the wire");
  if (type.contains("items") && type["items"].contains("fields") && type["items"]["fields"].empty())
    throw std::runtime_error(path + " is a list of structs that have no fields");
  for (const char* key : {"items", "maybe"}) {
    if (type.contains(key)) require_sound(type[key], path);
  }
  for (const char* key : {"fields", "kinds"}) {
    if (!type.contains(key)) continue;
    for (const auto& part : type[key].items()) require_sound(part.value(), path + '.' + part.key());
  }
}

template <class Source>
Json take_value(const Json& type, Source& source, bool is_last);

// Its kind's name goes before its fields.
template <class Source>
Json take_variant(const Json& kinds, Source& source, bool is_last) {
  Json names;
  for (const auto& kind : kinds.items()) names.push_back(kind.key());
  Json whole{{"kind", source.scalar({{"names", names}})}};
  const Json held = take_value(kinds.at(whole["kind"].template get<std::string>()), source, is_last);
  whole.update(held.is_object() && !held.contains("kind") ? held : Json{{"value", held}});
  return whole;
}

// Takes a value of the type from a source, which has is_at_end(), count(), is_absent() and scalar(type).
template <class Source>
Json take_value(const Json& type, Source& source, bool is_last) {
  if (type.contains("fields")) {
    Json object = Json::object();
    std::size_t left = type["fields"].size();
    for (const auto& field : type["fields"].items())
      object[field.key()] = take_value(field.value(), source, --left == 0 && is_last);
    return object;
  }
  if (type.contains("maybe")) return source.is_absent() ? Json() : take_value(type["maybe"], source, is_last);
  if (type.contains("kinds")) return take_variant(type["kinds"], source, is_last);
  if (!type.contains("items")) return source.scalar(type);

  Json list = Json::array();
  const bool takes_the_rest = is_last && !type.contains("size");
  const std::size_t size = type.contains("size") ? type["size"].get<std::size_t>()
                           : is_last             ? 0
                                                 : source.count();
  while (takes_the_rest ? !source.is_at_end() : list.size() < size)
    list.push_back(take_value(type["items"], source, false));
  return list;
}

template <class Source>
std::optional<Json> whole_value(const Json& type, Source& source) {
  try {
    Json value = take_value(type, source, true);
    return source.is_at_end() ? std::optional(std::move(value)) : std::nullopt;
  } catch (const Misfit&) {
    return {};
  }
}

struct WireSource : MessageReader {
  using MessageReader::MessageReader;

  template <class Value>
  Value next() {
    Value value{};
    if (!read(value)) throw Misfit();
    return value;
  }

  std::size_t count() { return next<unsigned>(); }
  bool is_absent() { return !next<bool>(); }

  Json scalar(const Json& type) {
    if (type == "text") return next<std::string>();
    if (type == "json") {
      Json value = Json::parse(next<std::string>(), nullptr, false);
      return value.is_discarded() ? throw Misfit() : value;
    }
    if (type == "double") return next<double>();
    if (type == "bool") return next<bool>();
    if (type == "char") return std::string(1, next<char>());
    if (type == "uint32") return next<std::uint32_t>();
    if (type == "int64") return next<std::int64_t>();
    if (type == "uint64") return next<std::uint64_t>();
    if (!type.contains("names")) return next<int>();
    const std::size_t place = count();
    if (place >= type["names"].size()) throw Misfit();
    return type["names"][place];
  }
};

// Turns what a person typed into a Message, as it is taken.
struct WordSource {
  std::span<const std::string> words;
  Message message{};

  bool is_at_end() const { return words.empty(); }

  std::size_t count() {
    scalar("int");
    return static_cast<unsigned>(message.numbers.back());
  }

  bool is_absent() {
    const bool says_none = !words.empty() && words.front() == "none";
    if (says_none) words = words.subspan(1);
    append(!says_none, message);
    return says_none;
  }

  Json scalar(const Json& type) {
    if (words.empty()) throw Misfit();
    const std::string& word = words.front();
    words = words.subspan(1);
    const Json names = type == "bool"           ? Json{"false", "true"}
                       : type.contains("names") ? type["names"]
                                                : Json();
    const auto named = std::find(names.begin(), names.end(), word);
    const std::optional<std::int64_t> number = text::parse_integer(word);
    if (type == "text") {
      append(word, message);
    } else if (const auto fraction = text::parse_number(word); fraction && type == "double") {
      append(*fraction, message);
    } else if (type == "char" && word.size() == 1) {
      append(word[0], message);
    } else if (named != names.end()) {
      append(static_cast<int>(std::distance(names.begin(), named)), message);
    } else if (number && (type == "int64" || type == "uint64")) {
      append(*number, message);
    } else if (number && (type == "int" || type == "uint32") && *number == static_cast<int>(*number)) {
      append(static_cast<int>(*number), message);
    } else {
      throw Misfit();
    }
    return word;
  }
};

// Of a long list, such as a history, the end matters most.
std::string abridged(const Json& value) {
  std::string whole = text::json_line(value);
  if (whole.size() <= 300 || !value.is_array()) return text::shortened(whole, 300);
  std::string end;
  for (auto item = value.rbegin(); item != value.rend() && end.size() < 200; ++item)
    end.insert(0, ", " + text::shortened(text::json_line(*item), 200));
  return "[…" + end + ']';
}

void add_words(const Json& value, std::vector<std::string>& words) {
  if (value.is_null()) return words.emplace_back("none"), void();
  if (!value.is_structured())
    return words.push_back(value.is_string() ? value.get<std::string>() : value.dump());
  for (const Json& part : value) add_words(part, words);
}

}  // namespace

ValueType::ValueType(const Json& description, const std::string& name)
    : description_(std::make_shared<Json>(description)) {
  require_sound(description, name);
}

Json ValueType::json(const Message& value) const {
  WireSource source(value);
  return whole_value(*description_, source).value_or(Json());
}

bool ValueType::holds(const Message& value) const {
  WireSource source(value);
  return whole_value(*description_, source).has_value();
}

std::string ValueType::written_out(const Message& value) const {
  const Json all = json(value);
  if (!holds(value)) return "a value that its type cannot hold, with the numbers " + abridged(value.numbers);
  if (!all.is_object()) return abridged(all);
  std::vector<std::string> fields;
  for (const auto& field : all.items()) fields.push_back(field.key() + '=' + abridged(field.value()));
  return '(' + text::joined(fields) + ')';
}

std::string ValueType::words(const Message& value) const {
  std::vector<std::string> all;
  add_words(json(value), all);
  return text::joined(all, " ");
}

std::optional<Message> ValueType::from_words(const std::vector<std::string>& words) const {
  WordSource source{words};
  return whole_value(*description_, source) ? std::optional(source.message) : std::nullopt;
}

}  // namespace arena::plugin
