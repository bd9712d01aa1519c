#include "host/python/objects.hpp"

#include <memory>

namespace arena::host::python {
namespace {

struct Closure {
  std::size_t count;
  std::function<Object(Arguments)> body;
};

Closure* closure_in(PyObject* capsule) {
  return static_cast<Closure*>(PyCapsule_GetPointer(capsule, nullptr));
}

PyObject* call(PyObject* capsule, PyObject* const* arguments, Py_ssize_t count) {
  const Closure& closure = *closure_in(capsule);
  if (std::cmp_not_equal(count, closure.count))
    return PyErr_Format(PyExc_TypeError, "%zu arguments are needed, not %zd", closure.count, count);
  try {
    return closure.body({arguments, closure.count}).release();
  } catch (const Raised&) {
    return nullptr;
  } catch (const std::bad_alloc&) {
    return PyErr_NoMemory();
  }
}

}  // namespace

void raise(PyObject* type, const char* message) {
  PyErr_Format(type, "%s", message);
  throw Raised();
}

Object bytes(std::string_view content) {
  return Object(PyBytes_FromStringAndSize(content.data(), std::ssize(content)));
}

std::string_view bytes_in(PyObject* object) {
  char* start = nullptr;
  Py_ssize_t size = 0;
  if (PyBytes_AsStringAndSize(object, &start, &size) != 0) throw Raised();
  return {start, static_cast<std::size_t>(size)};
}

std::vector<Object> items_in(PyObject* tuple) {
  const Py_ssize_t size = PyTuple_Size(tuple);
  if (size < 0) throw Raised();
  std::vector<Object> items;
  items.reserve(static_cast<std::size_t>(size));
  for (Py_ssize_t place = 0; place < size; ++place)
    items.push_back(Object::shared(PyTuple_GetItem(tuple, place)));
  return items;
}

Object function(std::size_t count, std::function<Object(Arguments)> body) {
  static PyMethodDef definition{"native", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(call)),
                                METH_FASTCALL, nullptr};
  const Object capsule(PyCapsule_New(new Closure{count, std::move(body)}, nullptr,
                                     [](PyObject* own) { delete closure_in(own); }));
  return Object(PyCFunction_NewEx(&definition, capsule.get(), nullptr));
}

}  // namespace arena::host::python
