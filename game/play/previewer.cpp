#include "game/play/previewer.hpp"

namespace scree {

void Previewer::update(Playthrough* idle, const std::optional<Move>& aimed) {
  wanted_.reset();
  if (aimed && idle != nullptr && idle->session().timeline().simulation().settled())
    wanted_ = {*aimed, idle->session().revision(), idle->session().position()};
  if (asked_ != wanted_) job_.cancel();
  collect(0);
  if (!aimed || idle == nullptr || !busy() || job_.started()) return;

  asked_ = wanted_;
  job_.start([foresight = foresight_, move = *aimed, world = idle->tiles(),
              size = idle->session().grid().size()](const Pulse& pulse) {
    Forecast forecast =
        (*foresight ? **foresight : foresight->emplace(size)).look(world, move, pulse);
    Preview preview{std::move(forecast.falling), {}};
    Effort effort(pulse);
    for (const Forecast::Change& change : forecast.changes) {
      if (change.becomes != Cell::Empty) preview.arriving[change.becomes].push_back(change.cells);
      effort.spend(1);
    }
    for (auto& [material, spans] : preview.arriving) detail::mergeSpans(spans, effort);
    return preview;
  });
  // Most forecasts are ready within this, and so show in the same frame.
  collect(0.002);
}

void Previewer::collect(double waitSeconds) {
  if (!job_.ready(waitSeconds)) return;
  try {
    preview_ = job_.take();
    answered_ = asked_;
  } catch (const Cancelled&) {
    asked_.reset();
  } catch (const std::bad_alloc&) {
    preview_ = {};
    answered_ = asked_;
  }
}

}  // namespace scree
