#include "job/batch/shared_batch.hpp"

#include <algorithm>

#include "engine/ranks/ranks.hpp"

namespace ndfn::job {
namespace {

constexpr std::size_t files_per_thread_and_round = 32;

enum class Event { warning, detail, outcome };

void put_texts(std::span<const std::string> texts, Message& message) {
  message.put(texts.size());
  for (const std::string& text : texts) message.put_text(text);
}

std::vector<std::string> take_texts(MessageReader& message) {
  std::vector<std::string> texts(message.take<std::size_t>());
  for (std::string& text : texts) text = message.take_text();
  return texts;
}

void put_optional(const std::optional<std::string>& text, Message& message) {
  message.put(text.has_value());
  message.put_text(text.value_or(""));
}

std::optional<std::string> take_optional(MessageReader& message) {
  const auto is_there = message.take<bool>();
  const std::string text(message.take_text());
  return is_there ? std::optional(text) : std::nullopt;
}

// Of a result, only where it went and its array.
void put_outcome(const Outcome& outcome, Message& message) {
  message.put_text(outcome.file);
  message.put(outcome.error.has_value());
  if (const auto& error = outcome.error) {
    message.put_text(error->message());
    message.put_text(error->excerpt());
  }
  message.put(outcome.report.has_value());
  if (!outcome.report) return;
  const Report& report = *outcome.report;
  put_texts(report.plan, message);
  message.put(report.counts);
  put_optional(report.failed_check, message);
  message.put(report.effort);
  message.put(report.results.size());
  for (const io::Result& result : report.results) {
    const io::Destination& destination = result.destination;
    message.put_text(destination.is_printed() ? "" : destination.format->name);
    message.put(destination.is_pipe);
    message.put_text(destination.path);
    put_optional(destination.name, message);
    message.put(result.array);
  }
}

// A braced list is evaluated in its order.
Outcome take_outcome(MessageReader& message) {
  Outcome outcome{std::string(message.take_text())};
  if (message.take<bool>())
    outcome.error = Error{std::string(message.take_text()), message.take_text()};
  if (!message.take<bool>()) return outcome;
  Report& report = outcome.report.emplace(Report{{},
                                                 take_texts(message),
                                                 message.take<engine::Counts>(),
                                                 take_optional(message),
                                                 message.take<Effort>()});
  for (auto left = message.take<std::size_t>(); left > 0; --left) {
    report.results.push_back({{io::find_format(message.take_text()), message.take<bool>(),
                               std::string(message.take_text()), take_optional(message)},
                              message.take<io::RawArray>()});
  }
  return outcome;
}

BatchObserver recording_into(Message& events) {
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

void replay_events(MessageReader& events, const BatchObserver& observer) {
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
  engine::Ranks& ranks = *batch.pattern.settings.ranks;
  const std::size_t most =
      files_per_thread_and_round * ranks.from_root(batch.pattern.settings.threads);
  std::size_t left = plan.runs();
  bool goes_on = true;
  for (std::size_t next = 0; next < batch.files.size() && goes_on;) {
    const std::size_t share = std::min((left + ranks.size() - 1) / ranks.size(), most);
    std::size_t first = 0;
    std::size_t end = 0;
    for (std::size_t other = 0; other < ranks.size(); ++other) {
      if (other == ranks.rank()) first = next;
      for (std::size_t runs = 0; next < batch.files.size() && (runs < share || plan.skipped[next]);
           ++next) {
        runs += plan.skipped[next] ? 0 : 1;
        left -= plan.skipped[next] ? 0 : 1;
      }
      if (other == ranks.rank()) end = next;
    }
    Message events;
    Message verdict;
    verdict.put(run_files(first, end, ranks.is_root() ? observer : recording_into(events)));
    for (MessageReader& theirs : ranks.exchange(verdict)) goes_on = theirs.take<bool>() && goes_on;
    ranks.gather(events, [&](MessageReader& theirs) { replay_events(theirs, observer); });
  }
}

}  // namespace ndfn::job
