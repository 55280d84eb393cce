#include "game/play/audit.hpp"

#include "engine/rules/rules.hpp"

namespace scree {

void Audit::start(const Session& session) {
  report_.reset();
  job_.start([grid = session.level().grid, moves = session.movesPlayed()](const Pulse& pulse) {
    Report report;
    const Stopwatch fastWatch;
    Simulation simulation(grid);
    simulation.setPulse(pulse);
    simulation.settle();
    for (const Move& move : moves) simulation.apply(move);
    report.fast.seconds = fastWatch.seconds();
    report.fast.hash = simulation.grid().hash();

    const Stopwatch plainWatch;
    const Grid plain = rules::play(grid, moves, pulse);
    report.plain.seconds = plainWatch.seconds();
    report.plain.hash = plain.hash();
    return report;
  });
}

const std::optional<Audit::Report>& Audit::report() {
  if (job_.ready()) report_ = job_.take();
  return report_;
}

}  // namespace scree
