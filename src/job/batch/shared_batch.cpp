#include "job/batch/shared_batch.hpp"

#include <algorithm>

#include "engine/ranks/ranks.hpp"

namespace ndfn::job {
namespace {

constexpr std::size_t files_per_thread_and_round = 32;

enum class Event { warning, detail, outcome };

void put_texts(std::span<const std::string> texts, Parcel& parcel) {
  parcel.put(texts.size());
  for (const std::string& text : texts) parcel.put_text(text);
}

std::vector<std::string> take_texts(Unpacker& parcel) {
  std::vector<std::string> texts(parcel.take<std::size_t>());
  for (std::string& text : texts) text = parcel.take_text();
  return texts;
}

void put_optional(const std::optional<std::string>& text, Parcel& parcel) {
  parcel.put(text.has_value());
  parcel.put_text(text.value_or(""));
}

std::optional<std::string> take_optional(Unpacker& parcel) {
  const auto is_there = parcel.take<bool>();
  const std::string text(parcel.take_text());
  return is_there ? std::optional(text) : std::nullopt;
}

// Of a result, only where it went and its array.
void put_outcome(const Outcome& outcome, Parcel& parcel) {
  parcel.put_text(outcome.file);
  parcel.put(outcome.error.has_value());
  if (const auto& error = outcome.error) {
    parcel.put_text(error->message());
    parcel.put_text(error->excerpt());
  }
  parcel.put(outcome.report.has_value());
  if (!outcome.report) return;
  const Report& report = *outcome.report;
  put_texts(report.plan, parcel);
  parcel.put(report.counts);
  put_optional(report.failed_check, parcel);
  parcel.put(report.effort);
  parcel.put(report.results.size());
  for (const io::Result& result : report.results) {
    parcel.put(result.destination.kind);
    parcel.put_text(result.destination.path);
    put_optional(result.destination.name, parcel);
    parcel.put(result.array);
  }
}

// A braced list is evaluated in its order.
Outcome take_outcome(Unpacker& parcel) {
  Outcome outcome{std::string(parcel.take_text())};
  if (parcel.take<bool>())
    outcome.error = Error{std::string(parcel.take_text()), parcel.take_text()};
  if (!parcel.take<bool>()) return outcome;
  Report& report = outcome.report.emplace(Report{{},
                                                 take_texts(parcel),
                                                 parcel.take<engine::Counts>(),
                                                 take_optional(parcel),
                                                 parcel.take<Effort>()});
  for (auto left = parcel.take<std::size_t>(); left > 0; --left) {
    report.results.push_back({{parcel.take<io::Destination::Kind>(),
                               std::string(parcel.take_text()), take_optional(parcel)},
                              parcel.take<io::RawArray>()});
  }
  return outcome;
}

BatchObserver recording_into(Parcel& events) {
  const auto logger = [&events](Event event) {
    return [&events, event](const std::string& text) {
      events.put(event);
      events.put_text(text);
    };
  };
  const auto ended = [&events](const Outcome& outcome) {
    events.put(Event::outcome);
    put_outcome(outcome, events);
  };
  return {{logger(Event::warning), logger(Event::detail)},
          ended,
          [](double /*done*/, double /*total*/) {}};
}

void replay_events(Unpacker& events, const BatchObserver& observer) {
  while (events.has_more()) {
    const auto event = events.take<Event>();
    if (event == Event::outcome) {
      observer.ended(take_outcome(events));
    } else {
      (event == Event::warning ? observer.log.warn
                               : observer.log.detail)(std::string(events.take_text()));
    }
  }
}

}  // namespace

void share_files(const Batch& batch, const BatchPlan& plan, const BatchObserver& observer,
                 const RunFiles& run_files) {
  engine::Team& team = *batch.pattern.settings.team;
  const std::size_t most =
      files_per_thread_and_round * team.from_leader(batch.pattern.settings.threads);
  std::size_t left = plan.runs();
  bool goes_on = true;
  for (std::size_t next = 0; next < batch.files.size() && goes_on;) {
    const std::size_t share = std::min((left + team.size() - 1) / team.size(), most);
    std::size_t first = 0;
    std::size_t end = 0;
    for (std::size_t member = 0; member < team.size(); ++member) {
      if (member == team.rank()) first = next;
      for (std::size_t runs = 0; next < batch.files.size() && (runs < share || plan.skipped[next]);
           ++next) {
        runs += plan.skipped[next] ? 0 : 1;
        left -= plan.skipped[next] ? 0 : 1;
      }
      if (member == team.rank()) end = next;
    }
    Parcel events;
    Parcel verdict;
    verdict.put(run_files(first, end, team.leads() ? observer : recording_into(events)));
    for (Unpacker& theirs : team.exchange(verdict)) goes_on = theirs.take<bool>() && goes_on;
    team.gather(events, [&](Unpacker& theirs) { replay_events(theirs, observer); });
  }
}

}  // namespace ndfn::job
