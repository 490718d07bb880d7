// NPY headers and their types.
#include "catch.hpp"
#include "io/npy/descr.hpp"
#include "io/npy/header.hpp"
#include "ndfn/error.hpp"

using namespace ndfn;
using namespace ndfn::io;
using namespace std::string_literals;

namespace {

npy::Header header_from(const std::string& bytes) {
  const FilePtr file = File::temporary();
  file->write_at(0, bytes_of(bytes));
  return npy::read_header(*file_stream(file));
}

ElementType type_from(std::string_view descr) {
  return npy::parse_descr(npy::parse_literal(descr));
}

}  // namespace

TEST_CASE("an NPY header that is written is aligned, and reads back") {
  for (const DType dtype : {DType::boolean, DType::uint8, DType::int64, DType::float16}) {
    for (const Dims& shape : {Dims{}, Dims{0}, Dims{2621, 401}, Dims::filled(max_rank, 2)}) {
      for (const Order order : {Order::c, Order::f}) {
        const std::string bytes = npy::format_header({dtype, shape, order});
        const npy::Header header = header_from(bytes);
        CHECK(bytes.size() % 64 == 0);
        CHECK(header.type.name == name_of(dtype));
        CHECK(to_string(header.shape) == to_string(shape));
        CHECK(header.order == order);
      }
    }
  }
}

TEST_CASE("an NPY header may be any Python spelling of its dict") {
  const npy::Header header =
      npy::parse_header(R"({u'shape':(3L, 4L), "fortran_order": True, 'descr': '>i2'})");
  CHECK(to_string(header.shape) == "(3, 4)");
  CHECK(header.order == Order::f);
  CHECK(header.type.number.value().dtype == DType::int16);
  CHECK(header.type.number.value().swapped);
}

TEST_CASE("a faulty NPY header is refused") {
  const std::string start = "{'descr': '<f8', 'fortran_order': False";
  for (const char* rest : {"}", ", 'shape': 3}", ", 'shape': (-1,)}", ", 'shape': (3,), 'more': 1}",
                           ", 'shape': (4294967296, 4294967296)}", ", 'shape': (3,)"}) {
    INFO(rest);
    CHECK_THROWS_AS(npy::parse_header(start + rest), Error);
  }
  const std::string whole = npy::format_header({DType::float64, {3}});
  for (std::size_t length = 0; length < whole.size(); ++length)
    CHECK_THROWS_AS(header_from(whole.substr(0, length)), Error);
  CHECK_THROWS_WITH(header_from("\x93NUMPY\4\0"s),
                    "it is NPY version 4, and ndfn reads versions 1 to 3");
  CHECK_THROWS_WITH(header_from("\x93NUMPY\2\0\xff\xff\xff\xff"s),
                    "the NPY header is over the limit of 1 MiB");
}

TEST_CASE("a descr places its fields one after another") {
  const ElementType type = type_from("[('a', '|u1'), ('', '|V3'), ('b', '<c8', (2,)), ('c', 'd')]");
  CHECK(type.size() == 28);
  CHECK(type.fields.size() == 3);
  CHECK(type.field("c").offset == 20);
  const Selection imaginary = select_field(type, std::vector{"b"s, "imag"s});
  CHECK(imaginary.number.dtype == DType::float32);
  CHECK(imaginary.offset == 8);
  CHECK(to_string(imaginary.shape) == "(2,)");
  CHECK(to_string(imaginary.strides) == "(8,)");
}

TEST_CASE("a descr that is no number comes with its refusal") {
  CHECK(type_from("'<U3'").size() == 12);
  CHECK(type_from("'<U3'").why_unreadable() == "it holds text, not numbers");
  CHECK(type_from("[('a', '<f8'), ('b', '|O')]").why_unreadable() ==
        "it holds pickled Python objects; save it as a numeric array");
}
