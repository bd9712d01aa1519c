// Python's objects, through its stable ABI: one build serves CPython 3.10 and all later ones.
#pragma once

#include <Python.h>

#include <functional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace arena::host::python {

// Python holds the exception.
struct Raised {};

[[noreturn]] void raise(PyObject* type, const char* message);

// Owns one reference.
class Object {
 public:
  Object() = default;
  // Takes what a function of Python's has made. Null means that it raised.
  explicit Object(PyObject* made) : pointer_(made) {
    if (made == nullptr) throw Raised();
  }
  Object(const Object& other) : pointer_(other.pointer_) { Py_XINCREF(pointer_); }
  Object(Object&& other) noexcept : pointer_(other.release()) {}
  Object& operator=(Object other) noexcept {
    std::swap(pointer_, other.pointer_);
    return *this;
  }
  ~Object() { Py_XDECREF(pointer_); }

  static Object shared(PyObject* borrowed) {
    Py_XINCREF(borrowed);
    return Object(borrowed);
  }

  PyObject* get() const { return pointer_; }
  PyObject* release() { return std::exchange(pointer_, nullptr); }
  explicit operator bool() const { return pointer_ != nullptr; }
  Object attribute(const char* name) const { return Object(PyObject_GetAttrString(pointer_, name)); }

  template <class... Objects>
  Object operator()(const Objects&... arguments) const {
    return Object(PyObject_CallFunctionObjArgs(pointer_, arguments.get()..., nullptr));
  }

 private:
  PyObject* pointer_ = nullptr;
};

inline Object none() { return Object::shared(Py_None); }
inline Object number(long long value) { return Object(PyLong_FromLongLong(value)); }
Object bytes(std::string_view content);

// The view ends in a zero byte, and lasts as long as the object.
std::string_view bytes_in(PyObject* object);
std::vector<Object> items_in(PyObject* tuple);

// A function for Python, which takes exactly so many arguments.
using Arguments = std::span<PyObject* const>;
Object function(std::size_t count, std::function<Object(Arguments)> body);

}  // namespace arena::host::python
