#include "game/play/previewer.hpp"

namespace scree {

void Previewer::update(Game& game, const std::optional<Move>& aimed) {
  const Session& session = game.session();
  wanted_.reset();
  if (aimed && session.timeline().simulation().settled())
    wanted_ = {*aimed, session.revision(), session.position()};
  if (asked_ != wanted_) job_.abandon();
  collect(0);
  if (!aimed || !busy() || job_.started()) return;

  asked_ = wanted_;
  job_.start([this, move = *aimed, world = game.tiles(),
              size = session.grid().size()](const Pulse& pulse) {
    if (!foresight_ || size_ != size) foresight_ = std::make_unique<Foresight>(size);
    size_ = size;
    Forecast forecast = foresight_->look(world, move, pulse);
    Preview preview{std::move(forecast.falling), {}, {}};
    for (const Forecast::Change& change : forecast.changes) {
      if (change.becomes != Cell::Empty)
        (change.becomes == Cell::Rock ? preview.rocks : preview.minerals).push_back(change.cells);
    }
    mergeSpans(preview.minerals);
    mergeSpans(preview.rocks);
    return preview;
  });
  // Most forecasts are ready within this, and so show in the same frame.
  collect(2);
}

void Previewer::collect(int waitMilliseconds) {
  if (!job_.ready(waitMilliseconds)) return;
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
