#include "game/play/frames/audit.hpp"

#include "engine/formats/repeat_text.hpp"
#include "engine/rules/rules.hpp"

namespace scree {

void Audit::start(const SavePoint& save) {
  report_.reset();
  audited_ = save;
  job_.start([save](const Pulse& pulse) {
    const Grid grid =
        detail::gridFrom(save.size(), save.materials(), save.level.world->tiles, pulse);
    const std::vector<Move> moves = detail::movesUpTo(*save.moves, save.position);
    const Stopwatch fastWatch;
    Simulation simulation(grid);
    simulation.setPulse(pulse);
    simulation.settle();
    for (const Move& move : moves) simulation.apply(move);
    const Run fast{fastWatch.seconds(), simulation.grid().hash()};
    if (simulation.countedInRepeats() > mostRepeatedPlainly)
      return Report{{}, {}, sentenceOn(simulation.ledger().repeat) + ", for too long"};

    const Stopwatch plainWatch;
    const Grid plain = rules::play(grid, moves, pulse);
    return Report{fast, {plainWatch.seconds(), plain.hash()}};
  });
}

const std::optional<Audit::Report>& Audit::report(const WorldState& now) {
  if (now.level.world != audited_.level.world || now.moves != audited_.moves ||
      (now.position != audited_.position && !now.moving)) {
    job_.drop();
    report_.reset();
  }
  try {
    if (job_.ready()) report_ = job_.take();
  } catch (const NoEndInSight& stop) {
    report_ = Report{{}, {}, stop.what()};
  } catch (const std::bad_alloc&) {
    report_.reset();
  }
  return report_;
}

}  // namespace scree
