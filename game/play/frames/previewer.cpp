#include "game/play/frames/previewer.hpp"

#include "engine/session/foresight.hpp"
#include "game/play/worker/playthrough.hpp"
#include "game/playback/edits/catching.hpp"
#include "game/playback/edits/rehearsal.hpp"

namespace scree {
namespace {

Forecast foresee(Foresight& foresight, const Tiles& world, const Move& move,
                 const Keyframe* keyframe, const Region& reached, const Pulse& pulse) {
  if (keyframe == nullptr) return foresight.look(world, move, pulse);
  // While a fire burns there is no forecast, since a keyframe alone cannot be turned into its move.
  if (keyframe->fire.any()) return {};
  const Rehearsal rehearsal =
      keyframe->script.tumbles() ? rehearse(move, *keyframe, world, pulse) : Rehearsal{};
  const Keyframe& picture = rehearsal.picture ? *rehearsal.picture : *keyframe;
  const Region& region = rehearsal.picture ? rehearsal.reached : reached;
  const auto* const stick = std::get_if<Stick>(&move);
  const std::vector<AnyShape> caught =
      stick != nullptr
          ? catchOf(*stick, picture, world, region)
          : shapesOfCatch(catchOf(picture, world, region), std::get<Paint>(move).shapes);
  return caught.empty() ? Forecast{} : foresight.lookMidway(world, caught, pulse);
}

}  // namespace

void Previewer::update(Playthrough* idle, const std::optional<Move>& aimed) {
  if (idle == nullptr && aimed && wanted_ && wanted_->move == *aimed && tapsOf(&*aimed) != nullptr)
    return collect(0);
  wanted_.reset();
  if (aimed && idle != nullptr && idle->session().timeline().simulation().settled()) {
    wanted_ = {*aimed, idle->session().revision(), idle->session().position()};
    if (std::holds_alternative<Stick>(*aimed) || std::holds_alternative<Paint>(*aimed))
      wanted_->keyframe = idle->keyframeInMotion();
    // While other taps run, the room under a new one is worked out once a second, not every round.
    if (tapsOf(&*aimed) != nullptr) wanted_->position.part /= roundsASecond;
  }
  if (asked_ != wanted_) job_.cancel();
  collect(0);
  if (!wanted_ || idle == nullptr || !busy() || job_.started()) return;
  asked_ = wanted_;
  if (!foresight_) foresight_ = std::make_shared<std::optional<Foresight>>();
  job_.start([foresight = foresight_, asked = *wanted_, world = idle->tiles(),
              reached = wanted_->keyframe ? idle->reachOf(wanted_->move) : Region(),
              size = idle->session().grid().size(),
              rules = idle->session().rulesOfAnAct().shared()](const Pulse& pulse) {
    if (!*foresight || &(*foresight)->materials() != rules.get()) foresight->emplace(size, *rules);
    Forecast forecast =
        foresee(**foresight, world, asked.move, asked.keyframe.get(), reached, pulse);
    Preview preview{std::move(forecast.falling), std::move(forecast.burning), {}};
    Effort effort(pulse);
    for (const Forecast::Change& change : forecast.changes) {
      if (change.becomes != Cell::Empty) preview.arriving[change.becomes].push_back(change.cells);
      preview.cellsFilled += change.cells.length();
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
  } catch (const Cancelled&) {
    return asked_.reset();
  } catch (const std::bad_alloc&) {
    preview_ = {};
  } catch (const NoEndInSight&) {
    preview_ = {};
  }
  answered_ = asked_;
}

}  // namespace scree
