#include "host/python/codec.hpp"

#include <algorithm>
#include <bit>

namespace arena::host::python {

arena_message Packed::message() const {
  return {numbers.data(), texts.data(), static_cast<std::uint32_t>(numbers.size()),
          static_cast<std::uint32_t>(texts.size())};
}

Object wire_of(const arena_message& message) {
  const Object numbers =
      bytes({reinterpret_cast<const char*>(message.numbers), message.number_count * sizeof(std::int32_t)});
  return Object(PyTuple_Pack(2, numbers.get(), bytes({message.texts, message.texts_size}).get()));
}

arena_message message_in(PyObject* wire) {
  if (PyTuple_Size(wire) != 2) raise(PyExc_TypeError, "a Wire is needed");
  const std::string_view numbers = bytes_in(PyTuple_GetItem(wire, 0));
  const std::string_view texts = bytes_in(PyTuple_GetItem(wire, 1));
  return {reinterpret_cast<const std::int32_t*>(numbers.data()), texts.data(),
          static_cast<std::uint32_t>(numbers.size() / sizeof(std::int32_t)),
          static_cast<std::uint32_t>(texts.size())};
}

class Codec::Cursor {
 public:
  explicit Cursor(const arena_message& message)
      : numbers_(message.numbers, message.number_count), texts_(message.texts, message.texts_size) {}

  bool is_at_end() const { return numbers_.empty() && texts_.empty(); }

  std::int32_t number() {
    if (numbers_.empty()) fail();
    return std::exchange(numbers_, numbers_.subspan(1)).front();
  }

  std::uint64_t long_number() {
    const auto low = static_cast<std::uint32_t>(number());
    return std::uint64_t{static_cast<std::uint32_t>(number())} << 32 | low;
  }

  std::string_view text() {
    const std::size_t end = texts_.find('\0');
    if (end == std::string_view::npos) fail();
    return std::exchange(texts_, texts_.substr(end + 1)).substr(0, end);
  }

  [[noreturn]] static void fail() {
    raise(PyExc_ValueError, "the game made a value that its types do not allow");
  }

 private:
  std::span<const std::int32_t> numbers_;
  std::string_view texts_;
};

Codec::Codec(Object shape)
    : shape_(std::move(shape)),
      kind_(static_cast<Kind>(PyLong_AsLong(shape_.attribute("kind").get()))),
      size_(PyLong_AsSsize_t(shape_.attribute("size").get())),
      made_(shape_.attribute("made")),
      build_(shape_.attribute("build")),
      numbers_(shape_.attribute("numbers")),
      choices_(items_in(shape_.attribute("choices").get())) {
  for (const Object& part : items_in(shape_.attribute("parts").get())) parts_.emplace_back(part);
  const auto is_one_number = [](const Codec& part) {
    return part.kind_ == Kind::int32 || part.kind_ == Kind::choice;
  };
  if (kind_ == Kind::structure && build_.get() == Py_None && parts_.size() <= 4 &&
      std::ranges::all_of(parts_, is_one_number))
    known_.resize(known_count);
}

Object Codec::read(const arena_message& message) const {
  Cursor cursor(message);
  return read(cursor, true);
}

Object Codec::read(Cursor& cursor, bool is_last) const {
  switch (kind_) {
    case Kind::int32: return Object(PyLong_FromLong(cursor.number()));
    case Kind::uint32: return number(static_cast<std::uint32_t>(cursor.number()));
    case Kind::int64: return number(static_cast<std::int64_t>(cursor.long_number()));
    case Kind::uint64: return Object(PyLong_FromUnsignedLongLong(cursor.long_number()));
    case Kind::real: return Object(PyFloat_FromDouble(std::bit_cast<double>(cursor.long_number())));
    case Kind::variant: {
      const auto place = static_cast<std::size_t>(cursor.number());
      if (place >= parts_.size()) Cursor::fail();
      return parts_[place].read(cursor, is_last);
    }
    case Kind::text: {
      const std::string_view text = cursor.text();
      return Object(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape"));
    }
    case Kind::choice: {
      const std::int32_t chosen = cursor.number();
      // A negative char counts from the end.
      const auto place = static_cast<std::size_t>(chosen < 0 ? chosen + std::ssize(choices_) : chosen);
      if (place >= choices_.size()) Cursor::fail();
      return choices_[place];
    }
    case Kind::list:
      if (size_ < 0 && is_last) return made_from(read_remaining_items(cursor));
      return made_from(
          read_items(cursor, static_cast<std::size_t>(size_ < 0 ? cursor.number() : size_), false));
    case Kind::structure:
      return known_.empty() ? made_from(read_items(cursor, parts_.size(), is_last))
                            : read_small_struct(cursor);
  }
  Cursor::fail();
}

Object Codec::read_small_struct(Cursor& cursor) const {
  Cursor start = cursor;
  std::uint64_t key = 0;
  for (std::size_t place = 0; place < parts_.size(); ++place) {
    const std::int32_t number = cursor.number();
    if (!std::in_range<std::int16_t>(number))
      return made_from(read_items(cursor = start, parts_.size(), false));
    key = key << 16 | static_cast<std::uint16_t>(number);
  }
  Known& known = known_[key % known_count];
  if (!known.value || known.key != key) known = {key, made_from(read_items(start, parts_.size(), false))};
  return known.value;
}

Object Codec::read_items(Cursor& cursor, std::size_t count, bool is_last) const {
  Object items(PyTuple_New(static_cast<Py_ssize_t>(count)));
  for (std::size_t place = 0; place < count; ++place) {
    const Codec& part = parts_[kind_ == Kind::list ? 0 : place];
    PyTuple_SetItem(items.get(), static_cast<Py_ssize_t>(place),
                    part.read(cursor, is_last && place + 1 == count).release());
  }
  return items;
}

Object Codec::read_remaining_items(Cursor& cursor) const {
  boost::container::small_vector<Object, 32> items;
  while (!cursor.is_at_end()) items.push_back(parts_[0].read(cursor, false));
  Object list(PyList_New(std::ssize(items)));
  for (Py_ssize_t place = 0; Object & item : items) PyList_SetItem(list.get(), place++, item.release());
  return list;
}

// A named tuple is made as tuple.__new__ would, past its own constructor, which is written in Python.
Object Codec::made_from(Object items) const {
  if (build_.get() != Py_None) return build_(items);
  auto* type = reinterpret_cast<PyTypeObject*>(made_.get());
  if (Py_TYPE(items.get()) == type) return items;
  if (kind_ == Kind::list) return made_(items);
  static const auto new_tuple = reinterpret_cast<newfunc>(PyType_GetSlot(&PyTuple_Type, Py_tp_new));
  return Object(new_tuple(type, Object(PyTuple_Pack(1, items.get())).get(), nullptr));
}

void Codec::write(PyObject* value, Packed& packed, bool is_last) const {
  for (Object fitted; !try_writing(value, packed, is_last); value = fitted.get())
    fitted = shape_.attribute("fit")(Object::shared(value));
}

bool Codec::try_writing(PyObject* value, Packed& packed, bool is_last) const {
  if (kind_ == Kind::list || kind_ == Kind::structure) return try_items(value, packed, is_last);
  if (kind_ == Kind::variant) {
    const auto place = PyLong_AsSize_t(shape_.attribute("kind_of")(Object::shared(value)).get());
    packed.numbers.push_back(static_cast<std::int32_t>(place));
    parts_[place].write(value, packed, is_last);
    return true;
  }
  if (kind_ == Kind::real) {
    if (!PyFloat_Check(value)) return false;
    packed.add_long_number(std::bit_cast<std::int64_t>(PyFloat_AsDouble(value)));
    return true;
  }
  if (kind_ == Kind::text) {
    if (!PyUnicode_Check(value)) return false;
    const Object encoded(PyUnicode_AsEncodedString(value, nullptr, "surrogateescape"));
    const std::string_view text = bytes_in(encoded.get());
    const auto start = packed.texts.insert(packed.texts.end(), text.begin(), text.end());
    if (text.find('\0') != std::string_view::npos) std::replace(start, packed.texts.end(), '\0', '?');
    packed.texts.push_back('\0');
    return true;
  }
  if (kind_ != Kind::choice) return try_number(value, packed);
  PyObject* chosen = PyUnicode_Check(value) || PyLong_Check(value)
                         ? PyDict_GetItemWithError(numbers_.get(), value)
                         : nullptr;
  if (chosen == nullptr && PyErr_Occurred() != nullptr) throw Raised();
  if (chosen != nullptr) packed.numbers.push_back(static_cast<std::int32_t>(PyLong_AsLong(chosen)));
  return chosen != nullptr;
}

bool Codec::try_number(PyObject* value, Packed& packed) const {
  if (!PyLong_Check(value)) return false;
  const auto bits = kind_ == Kind::uint64 ? static_cast<long long>(PyLong_AsUnsignedLongLong(value))
                                          : PyLong_AsLongLong(value);
  if (bits == -1 && PyErr_Occurred() != nullptr) {
    PyErr_Clear();
    return false;
  }
  if (kind_ == Kind::int32 && !std::in_range<std::int32_t>(bits)) return false;
  if (kind_ == Kind::uint32 && !std::in_range<std::uint32_t>(bits)) return false;
  if (kind_ == Kind::int64 || kind_ == Kind::uint64) {
    packed.add_long_number(bits);
  } else {
    packed.numbers.push_back(static_cast<std::int32_t>(bits));
  }
  return true;
}

bool Codec::try_items(PyObject* value, Packed& packed, bool is_last) const {
  if (!PyTuple_Check(value)) return false;
  const Py_ssize_t count = PyTuple_Size(value);
  if (size_ >= 0 && count != size_) return false;
  if (size_ < 0 && !is_last) packed.numbers.push_back(static_cast<std::int32_t>(count));
  const bool is_list = kind_ == Kind::list;
  for (Py_ssize_t place = 0; place < count; ++place) {
    parts_[is_list ? 0 : static_cast<std::size_t>(place)].write(PyTuple_GetItem(value, place), packed,
                                                                !is_list && is_last && place + 1 == count);
  }
  return true;
}

}  // namespace arena::host::python
