// The module arena_host.native, which native.pyi describes. Through it, Python bots get the same confinement,
// protocol and last words as C++ ones.
#include <arena/time.hpp>
#include <cstdio>
#include <string>

#include "host/host.hpp"
#include "host/own_clock.hpp"
#include "host/own_files.hpp"
#include "host/python/rules.hpp"
#include "host/replies.hpp"

namespace arena::host::python {
namespace {

// The methods of a Session, and its last answer, which the host reads later.
struct Session {
  Object load, begin, call, end, own_files;
  Object answer{};
};
Session* session = nullptr;

std::string_view utf8_of(PyObject* text) {
  Py_ssize_t size = 0;
  const char* letters = PyUnicode_AsUTF8AndSize(text, &size);
  if (letters == nullptr) throw Raised();
  return {letters, static_cast<std::size_t>(size)};
}

// It runs no Python code, as the interpreter may have been stopped anywhere.
std::string_view own_lines() {
  static std::array<char, 1000> buffer;
  std::size_t size = 0;
  try {
    PyGILState_Ensure();  // which a bot lets go while it sleeps
    auto* innermost = reinterpret_cast<PyObject*>(PyEval_GetFrame());
    Object frame = innermost != nullptr ? Object::shared(innermost) : none();
    for (int left = 200; left > 0 && frame.get() != Py_None; --left, frame = frame.attribute("f_back")) {
      const Object file = frame.attribute("f_code").attribute("co_filename");
      PyObject* source = PyDict_GetItem(session->own_files.get(), file.get());
      if (source == nullptr) continue;
      const int number = PyFrame_GetLineNumber(reinterpret_cast<PyFrameObject*>(frame.get()));
      std::string_view code = utf8_of(source);
      for (int line = 1; line < number; ++line) code.remove_prefix(code.find('\n') + 1);
      code.remove_prefix(std::min(code.find_first_not_of(" \t"), code.size()));
      code = code.substr(0, std::min<std::size_t>(code.find('\n'), 200));
      const auto added = static_cast<std::size_t>(
          std::snprintf(&buffer[size], buffer.size() - size, "%.100s:%d\n%.*s\n", utf8_of(file.get()).data(),
                        number, static_cast<int>(code.size()), code.data()));
      if (size + added >= buffer.size()) break;
      size += added;
    }
  } catch (const Raised&) {
    // Those so far will do.
  }
  return {buffer.data(), size};
}

// A Session ends the process at any fault of the bot's. So what is left is that it lacks the memory to do so.
template <class Step>
std::int32_t take_step(arena_message* answer, Step step) {
  try {
    session->answer = step();
    *answer = message_in(session->answer.get());
    return ARENA_OK;
  } catch (const Raised&) {
    return ARENA_OUT_OF_MEMORY;
  }
}

const arena_bot_descriptor& load_bot(const char* file, int debug_input) {
  overlook_readings(true);
  static const std::string game(bytes_in(session->load(bytes(file), number(debug_input)).get()));
  overlook_readings(false);
  static const arena_bot_descriptor bot{
      ARENA_ABI_VERSION,
      game.c_str(),
      "",
      "",
      [](std::uint64_t seed, const arena_message* opening, arena_message* answer) {
        return take_step(answer, [&] {
          return session->begin(Object(PyLong_FromUnsignedLongLong(seed)), wire_of(*opening));
        });
      },
      [](std::int32_t method, const arena_message* arguments, arena_message* answer) {
        return take_step(answer, [&] { return session->call(number(method), wire_of(*arguments)); });
      },
      [](arena_message* answer) { return take_step(answer, [] { return session->end(); }); }};
  return bot;
}

Object serve(Arguments given) {
  const Object own = Object::shared(given[0]);
  Session methods{own.attribute("load"), own.attribute("begin"), own.attribute("call"), own.attribute("end"),
                  own.attribute("own_files")};
  session = &methods;
  find_lines_with(own_lines);
  std::vector<char*> words;
  for (const Object& word : items_in(given[1]))
    words.push_back(const_cast<char*>(bytes_in(word.get()).data()));
  words.push_back(nullptr);
  return number(host::main(static_cast<int>(words.size()) - 1, words.data(), load_bot));
}

[[noreturn]] Object end_with_fault(Arguments given) {
  flush_output();
  const protocol::Crash crash =
      given[2] == Py_True ? protocol::Crash::stack_overflow : protocol::Crash::plain;
  send_reply(protocol::reply_descriptor, protocol::Report::described, {static_cast<int>(crash)},
             {bytes_in(given[0]), bytes_in(given[1])}, {}, bytes_in(given[3]));
  leave(1);
}

Object print(Arguments given) {
  const std::string_view text = bytes_in(given[0]);
  std::fwrite(text.data(), 1, text.size(), stdout);
  return none();
}

Object reader(Arguments given) {
  return function(1, [codec = Codec(Object::shared(given[0]))](Arguments wire) {
    return codec.read(message_in(wire[0]));
  });
}

Object writer(Arguments given) {
  return function(1, [codec = Codec(Object::shared(given[0]))](Arguments value) {
    Packed packed;
    codec.write(value[0], packed);
    return wire_of(packed.message());
  });
}

Object rules_function(Arguments given) {
  const std::vector<Object> takes = items_in(given[2]);
  return function_of_rules(bytes_in(given[0]).data(), bytes_in(given[1]).data(), {takes.begin(), takes.end()},
                           Codec(Object::shared(given[3])));
}

Object make_module() {
  static PyModuleDef definition{PyModuleDef_HEAD_INIT, "native", nullptr, -1};
  Object module(PyModule_Create(&definition));
  const auto add = [&](const char* name, std::size_t count, std::function<Object(Arguments)> body) {
    if (PyObject_SetAttrString(module.get(), name, function(count, std::move(body)).get()) != 0)
      throw Raised();
  };
  add("serve", 2, serve);
  add("end_with_fault", 4, end_with_fault);
  add("print", 1, print);
  add("note_missed_file", 1, [](Arguments given) { return note_missed_file(bytes_in(given[0])), none(); });
  add("note_input", 0, [](Arguments) { return note_habit(protocol::reads_input), none(); });
  add("note_clock_seed", 0, [](Arguments) { return note_habit(protocol::seeds_from_the_clock), none(); });
  add("nanoseconds_left", 0, [](Arguments) { return number(arena_nanoseconds_left()); });
  add("game_nanoseconds_left", 0, [](Arguments) { return number(arena_game_nanoseconds_left()); });
  add("reader", 1, reader);
  add("writer", 1, writer);
  add("describe_rules", 1, [](Arguments given) { return describe_rules(bytes_in(given[0]).data()); });
  add("rules_function", 4, rules_function);
  return module;
}

}  // namespace
}  // namespace arena::host::python

PyMODINIT_FUNC PyInit_native() {  // NOLINT(readability-identifier-naming): Python looks for this name
  try {
    return arena::host::python::make_module().release();
  } catch (const arena::host::python::Raised&) {
    return nullptr;
  }
}
