// Turns Python's values into messages and back, as <arena/fields.hpp> lays them out.
#pragma once

#include <arena/abi.h>

#include <boost/container/small_vector.hpp>

#include "host/python/objects.hpp"

namespace arena::host::python {

struct Packed {
  boost::container::small_vector<std::int32_t, 64> numbers;
  boost::container::small_vector<char, 256> texts;

  void add_long_number(std::int64_t bits) {
    numbers.push_back(static_cast<std::int32_t>(bits));
    numbers.push_back(static_cast<std::int32_t>(bits >> 32));
  }
  arena_message message() const;
};

// Python carries a message as a Wire: the bytes of its numbers, and those of its texts.
Object wire_of(const arena_message& message);
arena_message message_in(PyObject* wire);

class Codec {
 public:
  explicit Codec(Object shape);  // a Shape of shapes.py

  Object read(const arena_message& message) const;
  void write(PyObject* value, Packed& packed) const { write(value, packed, true); }

  // Whether the value is this codec's struct, unless known_ shares those: they would never look dropped.
  bool is_unshared_struct(PyObject* value) const {
    return kind_ == Kind::structure && known_.empty() &&
           reinterpret_cast<PyObject*>(Py_TYPE(value)) == made_.get();
  }

 private:
  enum class Kind : std::uint8_t {
    int32,
    uint32,
    int64,
    uint64,
    text,
    choice,
    list,
    structure,
    real,
    variant
  };
  class Cursor;

  Object read(Cursor& cursor, bool is_last) const;
  Object read_small_struct(Cursor& cursor) const;
  Object read_items(Cursor& cursor, std::size_t count, bool is_last) const;
  Object read_remaining_items(Cursor& cursor) const;
  Object made_from(Object items) const;

  void write(PyObject* value, Packed& packed, bool is_last) const;
  // Each writes nothing, and gives false, unless the value is of just the right type.
  bool try_writing(PyObject* value, Packed& packed, bool is_last) const;
  bool try_number(PyObject* value, Packed& packed) const;
  bool try_items(PyObject* value, Packed& packed, bool is_last) const;

  Object shape_;
  Kind kind_;
  std::vector<Codec> parts_;
  Py_ssize_t size_;
  Object made_, build_, numbers_;
  std::vector<Object> choices_;

  // A search asks for the same few moves over and over, so structs of a few numbers are made once.
  struct Known {
    std::uint64_t key = 0;  // 16 bits for each number
    Object value;
  };
  static constexpr std::size_t known_count = 241;
  mutable std::vector<Known> known_;  // empty for any other
};

}  // namespace arena::host::python
