#include "engine/session/prospect.hpp"

namespace scree::detail {

Prospect::Prospect(Session& session, const Sources* sources)
    : size(session.grid().size()),
      world(session.tiles()),
      ledger(session.timeline().simulation().ledger()),
      settled(session.timeline().simulation().settled()),
      patience(session.level().patience),
      changesRules(&session.rulesOfAnAct() != &session.grid().materials()),
      afterAnAct(session.movesAfterAnAct(sources)) {
  ledger.table = session.grid().materials().shared();
  const auto [move, part] = std::max(session.position(), Position{0, 0});
  ahead.assign(session.moves().begin() + static_cast<std::ptrdiff_t>(move), session.moves().end());
  if (part == 0) return;
  Move& begun = ahead.front();
  if (auto* const pour = std::get_if<Pour>(&begun)) {
    *pour = pour->slice(part, pour->count);
  } else if (auto* const run = std::get_if<TapRun>(&begun)) {
    *run = TapRun::of(session.timeline().simulation().taps(), run->rounds - part);
  } else {
    unpainted.assign(shapesOf(&begun)->begin() + static_cast<std::ptrdiff_t>(part),
                     shapesOf(&begun)->end());
    ahead.erase(ahead.begin());
  }
}

void Prospector::begin(const Prospect& prospect, const Pulse& pulse) {
  if (!simulation_) {
    simulation_ = std::make_unique<Simulation>(
        Grid::withTracking(Grid(prospect.size, *prospect.ledger.table)), pulse);
  }
  pulse_ = pulse;
  simulation_->setPulse(pulse);
  simulation_->setPatience(prospect.patience);
  restore(prospect);
}

void Prospector::restore(const Prospect& prospect) {
  simulation_->restore(prospect.ledger, prospect.settled, [&](Grid& grid) {
    constexpr std::size_t tilesBetweenPulses = 256;
    while (!mirror_.restoreSome(grid, prospect.world, tilesBetweenPulses)) {
      if (pulse_) pulse_();
    }
  });
}

const Grid& Prospector::play(std::span<const AnyShape> shapes, std::span<const Move> moves) {
  for (const AnyShape& shape : shapes) simulation_->paint(shape);
  simulation_->settle();
  for (const Move& move : moves) simulation_->apply(move);
  return simulation_->grid();
}

const Grid& Prospector::playOn(const Prospect& prospect) {
  return play(prospect.unpainted, prospect.ahead);
}

const Grid& Prospector::playAfterEditing(std::span<const AnyShape> shapes,
                                         const Prospect& prospect) {
  return play(shapes, prospect.afterAnAct);
}

/// New rules go where Session::act() puts them.
const Grid& Prospector::playAfter(const Move& act, const Prospect& prospect) {
  bool rulesComeAfter = false;
  if (prospect.changesRules) {
    const std::uint64_t before = simulation_->grid().hash();
    simulation_->apply(NewRules{});
    rulesComeAfter = setsCells(&act) && simulation_->grid().hash() != before;
  }
  if (rulesComeAfter) restore(prospect);
  simulation_->apply(act);
  if (rulesComeAfter) simulation_->apply(NewRules{});
  return play({}, prospect.afterAnAct);
}

}  // namespace scree::detail
