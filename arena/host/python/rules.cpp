#include "host/python/rules.hpp"

#include <arena/game_abi.h>
#include <dlfcn.h>

#include <array>
#include <string>

namespace arena::host::python {
namespace {

const arena_game_descriptor& rules_in(const char* library) {
  void* loaded = dlopen(library, RTLD_NOW);
  void* describe = loaded != nullptr ? dlsym(loaded, "arena_game") : nullptr;
  if (describe == nullptr) raise(PyExc_OSError, dlerror());
  return *reinterpret_cast<decltype(&arena_game)>(describe)();
}

// A search soon hands back most of the positions that it is given, so their messages are kept. Nothing in a
// struct that was read can change.
class RecentStructs {
 public:
  void keep(const Object& value, const arena_message& message) {
    if (message.number_count + message.texts_size > most_parts) return;
    const std::size_t place = place_to_fill();
    // The place stays empty if memory runs out.
    const Object displaced = std::move(values_[place]);
    messages_[place].numbers.assign(message.numbers, message.numbers + message.number_count);
    messages_[place].texts.assign(message.texts, message.texts + message.texts_size);
    values_[place] = value;
  }

  const Packed* find(PyObject* value) const {
    for (std::size_t place = 0; place < place_count; ++place) {
      if (values_[place].get() == value) return &messages_[place];
    }
    return nullptr;
  }

 private:
  static constexpr std::uint32_t most_parts = 1000;
  static constexpr std::size_t place_count = 16;

  // Structs that the bot no longer holds are replaced first, so a search's line of play is kept.
  std::size_t place_to_fill() {
    for (std::size_t place = 0; place < place_count; ++place) {
      if (!values_[place] || Py_REFCNT(values_[place].get()) == 1) return place;
    }
    return next_to_displace_++ % place_count;
  }

  std::array<Object, place_count> values_;
  std::array<Packed, place_count> messages_;
  std::size_t next_to_displace_ = 0;
};

// It is never destroyed, as Python may be gone by then.
RecentStructs& recent_structs() {
  static auto* recent = new RecentStructs;
  return *recent;
}

// One call, from Python's side.
struct Visit : arena_game_host {
  const char* name;
  const Codec& gives;
  Object given = none();  // empty once Python holds an exception

  // No exception may cross the C boundary.
  static std::int32_t on_request(const arena_game_host* host, std::int32_t kind, std::int32_t /*side*/,
                                 const arena_message* content, arena_message* /*reply*/) {
    auto& visit = *static_cast<Visit*>(const_cast<arena_game_host*>(host));
    visit.given = {};
    if (kind != ARENA_GAME_GIVE) {
      PyErr_Format(PyExc_ValueError, "the game's %s() %s", visit.name, content->texts);
      return 1;
    }
    try {
      Object value = visit.gives.read(*content);
      if (visit.gives.is_unshared_struct(value.get())) recent_structs().keep(value, *content);
      visit.given = std::move(value);
      return 0;
    } catch (const Raised&) {
      return 1;
    } catch (const std::bad_alloc&) {
      PyErr_NoMemory();
      return 1;
    }
  }
};

Object call(arena_game_function function, Visit visit, std::span<const Codec> takes, Arguments arguments) {
  // The place of each message is known only when all are packed.
  Packed packed;
  boost::container::small_vector<arena_message, 4> messages;
  for (std::size_t place = 0; place < arguments.size(); ++place) {
    PyObject* argument = arguments[place];
    if (const Packed* kept =
            takes[place].is_unshared_struct(argument) ? recent_structs().find(argument) : nullptr) {
      packed.numbers.insert(packed.numbers.end(), kept->numbers.begin(), kept->numbers.end());
      packed.texts.insert(packed.texts.end(), kept->texts.begin(), kept->texts.end());
    } else {
      takes[place].write(argument, packed);
    }
    messages.push_back(packed.message());
  }
  arena_message before{};
  for (arena_message& message : messages) {
    const arena_message end = message;
    message = {packed.numbers.data() + before.number_count, packed.texts.data() + before.texts_size,
               end.number_count - before.number_count, end.texts_size - before.texts_size};
    before = end;
  }
  function(&visit, messages.data());
  if (!visit.given) throw Raised();
  return std::move(visit.given);
}

}  // namespace

Object describe_rules(const char* library) { return bytes(rules_in(library).types); }

Object function_of_rules(const char* library, const char* name, std::vector<Codec> takes, Codec gives) {
  const std::size_t count = takes.size();
  return function(count, [address = rules_in(library).find(name), name = std::string(name),
                          takes = std::move(takes), gives = std::move(gives)](Arguments arguments) {
    return call(address, {{Visit::on_request}, name.c_str(), gives}, takes, arguments);
  });
}

}  // namespace arena::host::python
