#include "cli/report.hpp"

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"

namespace ndfn::cli {
namespace {

Json output_json(const io::Result& result) {
  io::ArrayInfo output;
  output.name = result.destination.name;
  output.type = name_of(result.array.dtype);
  output.element_size = size_of(result.array.dtype);
  output.shape = result.array.shape;
  output.order = result.array.order;
  return array_json(result.destination.path, output);
}

Json report_json(const job::Report& report, const job::Request& request) {
  Json outputs = Json::array();
  for (const io::Result& result : report.results) {
    if (!report.failed_check) outputs.push_back(output_json(result));
  }
  const engine::Counts& counts = report.counts;
  Json json{
      {"outputs", outputs},
      {"counts",
       {{"elements", counts.elements},
        {"masked", counts.masked},
        {"missing", counts.missing},
        {"new_nan", counts.new_nan},
        {"new_inf", counts.new_inf}}},
      {"careful", counts.careful},
      {"device", to_string(request.settings.device)},
      {"simd", name_of(request.settings.isa)},
      {"threads", report.effort.threads},
      {"ranks", report.effort.ranks},
      {"seconds", report.effort.seconds},
  };
  if (request.dry_run) json["dry_run"] = true;
  return json;
}

Json outcome_json(const job::Outcome& outcome, const job::Request& request) {
  Json json = Json::object();
  if (!outcome.file.empty()) json["input"] = outcome.file;
  if (outcome.error) {
    json["error"] = outcome.error->message();
  } else if (outcome.report) {
    json.update(report_json(*outcome.report, request));
  } else {
    json["outputs"] = Json::array();
    json["skipped"] = true;
  }
  return json;
}

}  // namespace

int report_outcome(const job::Outcome& outcome, const job::Request& request, bool json,
                   const job::Log& log) {
  const std::string subject = outcome.file.empty() ? "" : outcome.file + ": ";
  if (outcome.error) {
    log_error(outcome.error->message(), outcome.error->excerpt());
  } else if (!outcome.report) {
    log.detail(subject + (request.updates ? "skipped, since the result is up to date"
                                          : "skipped, since the result is there"));
  } else if (outcome.report->failed_check) {
    log_error(subject + "--strict: " + *outcome.report->failed_check);
  }
  if (json) {
    with_context("the work is done, but not the report", [&] {
      (job::prints_arrays(request) ? print_aside : print)(line_of(outcome_json(outcome, request)));
    });
  } else if (request.dry_run && outcome.report) {
    for (const std::string& line : outcome.report->plan) print(printable(line) + "\n");
  }
  return outcome.error ? exit_error : outcome.has_failed() ? exit_check_failed : exit_done;
}

}  // namespace ndfn::cli
