// Which steps wait for which, and which liquid waits for them.
#include <algorithm>

#include "engine/world/match.hpp"
#include "game/playback/script/script.hpp"

namespace scree {

void Script::findWaits(ScriptStep& step) const {
  const Grid& grid = picture_.grid;
  const Index pitch = grid.pitch();
  const auto claimAt = [&](Index at) { return claims_.empty() ? 0 : claims_[at]; };
  const auto passageAt = [&](Index at) { return Wait{at, passages_.empty() ? 0 : passages_[at]}; };
  // A cell that is only passed through is free as soon as what was in it has begun to go.
  const auto wait = [&](Index at, Claim begun = 0) {
    const Claim claim = claimAt(at);
    const CuedStep* const earlier = stepOf(claim);
    if (earlier == nullptr && !picture_.pinned(at)) return;
    const bool falls = earlier != nullptr && movesPieces(earlier->step->kind);
    if (falls && !step.toBegin.empty() && step.toBegin.back().claim == (claim | begun)) return;
    step.toBegin.push_back({at, falls ? claim | begun : claim});
  };
  const auto waitAllAround = [&] {
    forEachStretch(step.kind, grid, [&](Column column, Stretch stretch) {
      for (Point cell{column, stretch.low - 1}; cell.height <= stretch.high + 1; ++cell.height) {
        for (const int side : {-1, 0, 1}) wait(grid.indexOf(cell) + side);
      }
    });
  };
  detail::match(
      step.kind, [](const FluxStep&) {}, [&](const TumbleStep&) { waitAllAround(); },
      [&](const FloatStep&) { waitAllAround(); },
      [&](const GrainStep& grain) {
        const Index first = grain.path.front();
        const Index last = grain.path.back();
        step.toLand = {Wait{last, claimAt(last)}, Wait{last - pitch, claimAt(last - pitch)},
                       grain.takenBy == Cell::Empty ? passageAt(last) : Wait{last, 0}};
        if (grain.jet) return;
        wait(first);
        wait(first - pitch, 1);
        if (last == first) return;
        const Index next = nextCell(
            first, *std::ranges::find_if(grain.path, [&](Index at) { return at != first; }), grid);
        if (next == first - pitch) return;
        wait(next, 1);
        wait(next + pitch, 1);
      },
      [&](const PieceStep& pieces) {
        for (const auto& [span, rows] : pieces.spans) {
          for (Index at = span.begin - rows * pitch; at < span.end - rows * pitch; ++at) {
            if (!isPast(passageAt(at).claim)) step.toBegin.push_back(passageAt(at));
          }
        }
        waitAllAround();
      },
      [&](const ReactionStep& reaction) {
        if (reaction.pours) step.toBegin.push_back({placeOf(step.kind), lastFall_});
        if (reaction.burnsOnlyLiquid() && !reaction.needs.empty()) return;
        for (const Need& need : reaction.needs) wait(need.at);
        if (reaction.catalyst != 0) wait(reaction.catalyst);
        for (const CellChange& change : reaction.changes) {
          wait(change.at);
          // What hardens against something needs that to be there.
          if (!isRigid(change.becomes.material)) continue;
          for (const Index side : {-pitch, -1, 1, pitch}) wait(change.at + side);
          step.toBegin.push_back(passageAt(change.at));
        }
      });
}

void Script::claimCells(const StepKind& step, std::uint32_t serial) {
  const Grid& grid = picture_.grid;
  if (claims_.empty()) {
    claims_ = ZeroedBuffer<Claim>(static_cast<std::size_t>(grid.indexCount()), Use::Sparse);
    claimedInRow_.assign(static_cast<std::size_t>(grid.height()) + 1, {grid.indexCount(), 0});
  }
  const auto claim = [&](Index at, Claim begun = 0) {
    claims_[at] = 2 * serial + begun;
    Span& row = claimedInRow_[static_cast<std::size_t>(grid.heightOf(at).value)];
    row = {std::min(row.begin, at), std::max(row.end, at + 1)};
  };
  if (const auto* const grain = std::get_if<GrainStep>(&step)) {
    if (!grain->jet) claim(grain->path.front(), 1);
    if (!grain->swallowed) claim(grain->path.back());
    return;
  }
  // Nothing need wait for what changes no solid.
  if (const auto* const fire = std::get_if<ReactionStep>(&step);
      fire != nullptr && fire->burnsOnlyLiquid())
    return;
  if (fallsFar(step)) lastFall_ = 2 * serial;
  forEachStretch(step, grid, [&](Column column, Stretch stretch) {
    for (Point cell{column, stretch.low}; cell.height <= stretch.high; ++cell.height)
      claim(grid.indexOf(cell));
    picture_.effort.spend(1 + (stretch.high - stretch.low) / 2);
  });
}

/// `runs` are those since the step before. The last of them are of the drop that reacts.
void Script::claimWay(const StepKind& step, std::span<const DropRun> runs) {
  constexpr std::size_t mostRuns = 12;
  const auto* const reaction = std::get_if<ReactionStep>(&step);
  if (reaction == nullptr || reaction->needs.empty() || reaction->burnsOnlyLiquid()) return;
  if (passages_.empty())
    passages_ =
        ZeroedBuffer<Claim>(static_cast<std::size_t>(picture_.grid.indexCount()), Use::Sparse);
  for (const DropRun& run : runs.last(std::min(runs.size(), mostRuns))) {
    if (run.liquid != reaction->needs.front().liquid) continue;
    const auto [first, last] = std::minmax(run.from, run.to);
    std::fill(passages_.data() + first, passages_.data() + last + 1, 2 * end());
    picture_.effort.spend(1 + (last - first) / 16);
  }
}

/// A drop can cross between two cells only once they and the ground under them are as it found
/// them.
void Script::holdOrAdd(const DropRun& run, CrossingSums& sums) {
  const Grid& grid = picture_.grid;
  const Index pitch = grid.pitch();
  const int height = grid.heightOf(run.from).value;
  sums.add(run.from, run.to, run.liquid);
  if (idle()) return;
  const Span own = claimedInRow_[static_cast<std::size_t>(height)];
  const Span under = claimedInRow_[static_cast<std::size_t>(height) - 1].shifted(pitch);
  const Index first = std::max(std::min(run.from, run.to), std::min(own.begin, under.begin) - 1);
  const Index end = std::min(std::max(run.from, run.to), std::max(own.end, under.end));
  const bool rightwards = run.to > run.from;
  for (Index left = first; left < end; ++left) {
    Claim latest = 0;
    for (const Index at : {left, left + 1, left - pitch, left + 1 - pitch}) {
      if (claims_[at] > latest && !isPast(claims_[at])) latest = claims_[at];
    }
    if (latest == 0) continue;
    sums.add(rightwards ? left + 1 : left, rightwards ? left : left + 1, run.liquid);
    const HeldCrossing held{
        grid.pointOf(left).column.value,
        {height - 1, height, 0, static_cast<std::uint8_t>(placeOf(run.liquid, picture_.materials))},
        latest};
    std::vector<HeldCrossing>& opens = state_.steps[latest / 2 - state_.first].opens;
    const auto same = std::ranges::find_if(opens, [&](const HeldCrossing& one) {
      return one.column == held.column && one.crossing.high == height &&
             one.crossing.liquid == held.crossing.liquid && one.claim == latest;
    });
    (same != opens.end() ? *same : opens.emplace_back(held)).crossing.volume += rightwards ? 1 : -1;
  }
  picture_.effort.spend(1 + std::max(0, end - first) / 2);
}

void Script::openWays(CuedStep& cued) {
  std::erase_if(cued.opens, [&](const HeldCrossing& held) {
    if (!isPast(held.claim) && !liquids_.pressesOn(held.column, held.crossing)) return false;
    liquids_.addCrossings(held.column, {&held.crossing, 1});
    return true;
  });
}

}  // namespace scree
