#include "ndfn/files.hpp"

#include "api/views.hpp"
#include "engine/scan.hpp"
#include "job/computation.hpp"
#include "job/plan/typing.hpp"
#include "job/result.hpp"
#include "job/syntax/destination.hpp"
#include "tensor/sinks.hpp"
#include "tensor/sources.hpp"

namespace ndfn {

void detail::load_into(std::string_view operand,
                       const std::function<Output(const Dims&, Order)>& allocate) {
  const job::Operand array = job::opened({"", std::string(operand)}, {});
  const Source& source = *array.source;
  const AnyView to = allocate(source.shape(), stored_order(source)).values();
  const auto sink = memory_sink(to.dtype, to.base, to.layout);
  const engine::Settings settings = api::settings_for(0);
  job::read_unchanged({&array, 1}, [&] {
    // A plain copy also keeps the 64-bit integers that float64 would alter.
    if (to.dtype == source.dtype()) {
      return with_context(array.label(), [&] { engine::copy(source, *sink, settings); });
    }
    job::Recipe identity;
    identity.graph.roots.values = {identity.graph.input(0)};
    job::Computation(job::typed(identity, {&array, 1}, settings.isa), {&array, 1}, {&to.dtype, 1},
                     settings)
        .run({{array.label(), sink.get()}}, {});
  });
}

void save(std::string_view output, const Input& array, const SaveOptions& options) {
  io::Destination destination =
      with_context(output, [&] { return job::parse_destination(output); });
  io::Outputs outputs({&destination, 1}, {options.overwrite, options.sync});
  const SourcePtr source = api::host_source(array);
  const Order order = job::allows_f_order(destination) ? stored_order(*source) : Order::c;
  const io::Result result = job::result_at(destination, {source->dtype(), source->shape(), order});
  Sink& sink = *outputs.create({&result, 1})[0];
  with_context(destination.label(), [&] { engine::copy(*source, sink, api::settings_for(0)); });
  outputs.finish();
  outputs.prepare();
  outputs.publish();
}

}  // namespace ndfn
