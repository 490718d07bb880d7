#include "job/request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/run.hpp"
#include "job/plan.hpp"
#include "job/spec.hpp"
#include "job/spool.hpp"
#include "ndfn/error.hpp"
#include "ndfn/version.hpp"

namespace ndfn::job {
namespace {

void check_whole(const math::Function& function, const Operand& operand) {
  const double value = operand.number.value_or(0);
  if (!std::isfinite(value) || value == std::floor(value)) return;
  std::string message = fmt::format("{} takes a whole number for {}, not {}", function.name,
                                    operand.name, operand.text);
  if (!function.real_order.empty()) {
    message += fmt::format("; the function of real order is {}", function.real_order);
    if (math::find_function(function.real_order) == nullptr) message += ", which this ndfn lacks";
  }
  throw Error(message);
}

// The function's arguments, then the mask and the fill if there is a mask.
std::vector<Operand> open_operands(const Request& request, const Log& log) {
  const math::Function& function = *request.function;
  const std::size_t arity = function.arguments.size();
  if (request.operands.size() != arity) {
    throw Error(fmt::format("{} takes {} operand{}, not {}", signature_of(function), arity,
                            arity == 1 ? "" : "s", request.operands.size()));
  }
  if (request.fill && !request.where) throw Error("--fill has no effect without --where");
  std::vector<std::string> texts = request.operands;
  if (request.where) texts.insert(texts.end(), {*request.where, request.fill.value_or("nan")});
  if (std::count_if(texts.begin(), texts.end(), reads_standard_input) > 1) {
    throw Error("standard input ('-') can be only one of the operands");
  }
  std::vector<Operand> operands;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::string_view name = i < arity    ? function.arguments[i].name
                                  : i == arity ? "--where"
                                               : "--fill";
    operands.push_back(open_operand(std::string(name), texts[i], log));
    if (i < arity && function.arguments[i].whole) check_whole(function, operands.back());
  }
  return operands;
}

io::RawArray plan_result(const Request& request, std::span<const Operand> arguments,
                         const io::Destination& destination) {
  using Kind = io::Destination::Kind;
  io::RawArray result{request.dtype.value_or(natural_dtype(arguments)), result_shape(arguments)};
  if (destination.kind == Kind::npy || destination.kind == Kind::npy_pipe) {
    result.order = request.order.value_or(natural_order(arguments, result.shape));
  } else if (destination.kind == Kind::hdf5 && request.order == Order::f) {
    throw Error(destination.label() + ": HDF5 stores only C order; --order F is for NPY");
  }
  const bool in_netcdf = result.dtype != DType::boolean && result.dtype != DType::float16;
  if (destination.path.ends_with(".nc") && !in_netcdf) {
    throw Error(fmt::format("{}: netCDF has no {}; choose another --dtype", destination.label(),
                            name_of(result.dtype)));
  }
  if (request.where && !request.fill && !is_floating(result.dtype)) {
    throw Error(fmt::format("a masked {} result needs --fill, since it cannot hold NaN",
                            name_of(result.dtype)));
  }
  return result;
}

std::vector<io::Attribute> provenance(const Request& request, std::span<const Operand> operands,
                                      const io::RawArray& result) {
  const Dims strides = io::byte_strides(result.shape, result.order, size_of(result.dtype));
  std::vector<io::Scalar> inputs;
  for (const Operand& operand : operands) inputs.emplace_back(operand.name + "=" + operand.text);
  return {
      {"ndfn_shape", {result.shape.begin(), result.shape.end()}},
      {"ndfn_strides", {strides.begin(), strides.end()}},
      {"ndfn_order", {std::string(1, static_cast<char>(result.order))}, true},
      {"ndfn_formula", {signature_of(*request.function)}, true},
      {"ndfn_inputs", inputs},
      {"ndfn_version", {std::string(version)}, true},
  };
}

engine::Task make_task(const Request& request, std::span<const Operand> operands, Sink& sink) {
  const bool single = sink.storage().dtype == DType::float32;
  engine::Task task;
  task.program =
      formula::Program::call(*request.function, single ? math::Grade::single : math::Grade::full);
  task.sink = &sink;
  const std::int64_t share = request.settings.memory / (4 * std::ssize(operands));
  for (const Operand& operand : operands) {
    const engine::Input input{operand.label(), with_context(operand.label(), [&] {
                                return fitted(operand.source, sink.storage().shape(), sink.order(),
                                              share);
                              })};
    if (task.inputs.size() < task.program.input_count) {
      task.inputs.push_back(input);
    } else {
      (task.mask ? task.fill : task.mask) = input;
    }
  }
  return task;
}

void log_plan(const engine::Task& task, std::span<const Operand> operands,
              const engine::Settings& settings, const Log& log) {
  for (const Operand& operand : operands) {
    log.detail(fmt::format("{} = {}: {} {}", operand.name, operand.text,
                           name_of(operand.source->dtype()), to_string(operand.source->shape())));
  }
  const Storage& result = task.sink->storage();
  const engine::Tiling tiling = engine::plan_tiles(task, settings);
  log.detail(fmt::format("result: {} {} in {} order, as {} tiles of {}", name_of(result.dtype),
                         to_string(result.shape()), static_cast<char>(task.sink->order()),
                         tiling.tile_count(), to_string(tiling.tile_shape())));
  log.detail(fmt::format("{} kernels on {} threads, in blocks of {}", name_of(settings.target),
                         settings.threads, settings.block));
}

void log_counts(const engine::Counts& counts, const Log& log) {
  log.detail(fmt::format("{} elements: {} masked, {} on the careful path", counts.elements,
                         counts.masked, counts.careful));
  if (!counts.first_new) return;
  const std::string place =
      counts.first_new->empty() ? "" : ", first at index " + to_string(*counts.first_new);
  log.warn(fmt::format("finite inputs gave {} NaN and {} infinite results{}", counts.new_nan,
                       counts.new_inf, place));
}

}  // namespace

std::string signature_of(const math::Function& function) {
  std::string text(function.name);
  for (const math::Argument& argument : function.arguments) {
    text.append(&argument == function.arguments.data() ? "(" : ", ").append(argument.name);
  }
  return text + ")";
}

Report run(const Request& request, const Log& log) {
  Report report;
  if (request.output) {
    report.destination =
        with_context(*request.output, [&] { return parse_destination(*request.output); });
  }
  const io::Destination& destination = report.destination;
  // Before the operands, since opening those can drain a pipe.
  with_context(destination.label(), [&] { io::check_destination(destination, request.overwrite); });

  const std::vector<Operand> operands = open_operands(request, log);
  const std::size_t arity = request.function->arguments.size();
  report.result = plan_result(request, std::span(operands).first(arity), destination);
  for (const Operand& operand : std::span(operands).subspan(arity)) {
    require_fit(operand, report.result.shape);
  }

  const auto sink = with_context(destination.label(), [&] {
    return io::create_sink(destination, report.result, request.overwrite,
                           provenance(request, operands, report.result));
  });
  engine::Task task = make_task(request, operands, *sink);
  spool_misfits(task, request.settings, log);
  log_plan(task, operands, request.settings, log);
  report.counts = engine::run(task, request.settings);
  sink->finish();
  log_counts(report.counts, log);
  return report;
}

}  // namespace ndfn::job
