#include "io/cf/conventions.hpp"

#include "io/cf/complex_packing.hpp"
#include "io/cf/packing.hpp"
#include "io/cf/padding.hpp"
#include "io/cf/read_grid.hpp"

namespace ndfn::io {

void apply_conventions(const StoredVariable& stored, Model model, const Dims& full_shape, bool raw,
                       OpenArray& array) {
  const Dims shape = array.source->shape();
  const std::vector<Attribute> attributes = stored.attributes();
  array.grid = read_grid(stored, raw ? shape : full_shape);
  if (raw) return;

  array.units = text_attribute(attributes, "units").value_or("");
  array.calendar = text_attribute(attributes, "calendar").value_or("");
  const DType dtype = array.source->dtype();
  for (const char* name : {"scale_factor", "add_offset"}) {
    if (stored.has_attribute(name) && find_attribute(attributes, name) == nullptr)
      refuse_factor(name);
  }
  if (is_complex(dtype)) return unpack_complex(attributes, full_shape, array);
  const Packing packing = packing_of(attributes, dtype, has_default_fill(model));
  if (!packing.ignored.empty()) {
    array.caveat = "its " + packing.ignored[0] + " attribute is not applied, since it is no " +
                   std::string(name_of(packing.dtype));
  }
  array.has_missing = packing.has_missing() || full_shape != shape;
  if (!array.has_missing && !packing.is_scaled() && packing.dtype == dtype) return;
  array.source = unpacked_source(array.source, packing);
  if (full_shape != shape) array.source = padded_source(array.source, full_shape);
  array.holds_float16 = dtype == DType::float16 && !packing.is_scaled();
  array.holds_integers = !is_floating(dtype) && !packing.is_scaled();
}

}  // namespace ndfn::io
