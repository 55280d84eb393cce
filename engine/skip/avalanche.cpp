#include "engine/skip/avalanche.hpp"

#include "engine/flow/fluids.hpp"
#include "engine/skip/jump_table.hpp"
#include "engine/world/scan.hpp"

namespace scree {
namespace {

/// The stacks' cost is measured over this many rocks.
constexpr Count trialSpell = 128;

}  // namespace

Avalanche::Avalanche(Grid& grid, Effort& effort)
    : grid_(grid), effort_(effort), paths_(grid, effort) {}

Avalanche::~Avalanche() = default;

std::size_t Avalanche::bytes() const {
  return paths_.bytes() + (jumps_ ? jumps_->bytes() : 0) + detail::roomFor(disturbed_, vacated_);
}

void Avalanche::disturb(Span changed) {
  note(changed.widened());
  note(changed.widened().shifted(grid_.pitch()));
}

void Avalanche::note(Span span) {
  span.begin = findRight(grid_.cells(), span, MaterialClass::Grain);
  if (span.length() > 0) disturbed_.push_back(span);
}

const std::vector<Span>& Avalanche::run(Watcher* watcher, detail::Fluids* fluids) {
  fluids_ = fluids;
  vacated_.clear();
  if (disturbed_.empty()) return vacated_;
  paths_.forgetAll();
  if (jumps_) jumps_->forget();
  byJumps_ = false;
  first_ = true;
  spellLeft_ = nextSpell_ = trialSpell;
  pushesBefore_ = paths_.stats().pushes;
  detail::mergeSpans(disturbed_, effort_);

  // Two sorted queues: the spans disturbed from outside, and those above the rocks that have left.
  std::size_t nextDisturbed = 0;
  std::size_t nextVacated = 0;
  Index swept = 0;
  while (nextDisturbed < disturbed_.size() || nextVacated < vacated_.size()) {
    if (fluids_ != nullptr && watcher == nullptr && nextDisturbed == disturbed_.size() &&
        nextVacated + 1 == vacated_.size() && vacated_.back().length() == 1)
      passHoleUp(vacated_.back().begin);
    Span span{grid_.indexCount(), grid_.indexCount()};
    if (nextVacated < vacated_.size())
      span = vacated_[nextVacated].widened().shifted(grid_.pitch());
    if (nextDisturbed < disturbed_.size() && disturbed_[nextDisturbed].begin < span.begin) {
      // One row at a time: rocks that it frees in the next row may come before the span's rest.
      Span& rest = disturbed_[nextDisturbed];
      span = {rest.begin,
              std::min(rest.end, (grid_.heightOf(rest.begin).value + 1) * grid_.pitch())};
      rest.begin = span.end;
      if (rest.length() == 0) ++nextDisturbed;
    } else {
      ++nextVacated;
    }
    effort_.spend(1);
    if (span.end > swept) swept = sweep({std::max(span.begin, swept), span.end}, watcher);
  }
  disturbed_.clear();
  return vacated_;
}

/// All is at rest but for one empty cell. The grain that takes it leaves another, and so on up a
/// slope. Only the first and the last of those cells end with another material than they had.
void Avalanche::passHoleUp(Index hole) {
  const Cell* const cells = grid_.cells();
  const Index pitch = grid_.pitch();
  const MaterialTable& materials = grid_.materials();
  const auto takerOf = [&](Index at) {
    if (!isOpen(cells[at + pitch]))
      return isGrain(cells[at + pitch]) ? at + pitch : detail::nowhere;
    for (const Index side : {at - 1, at + 1}) {
      if (isGrain(cells[side + pitch]) && materials.shedsGrains(cells[side])) return side + pitch;
    }
    return detail::nowhere;
  };
  Index at = takerOf(hole);
  if (at == detail::nowhere || cells[hole] != Cell::Empty ||
      stepFrom(cells, pitch, hole, materials) != 0 || materials.drains().has(cells[hole - pitch]))
    return;
  const CellContents first = grid_.contents(at);
  for (Index next = detail::nowhere; cells[next = takerOf(at)] == first.material; at = next)
    grid_.put(at, grid_.contents(next));
  fluids_->put(hole, first);
  fluids_->put(at, {});
  vacated_.push_back({at, at + 1});
  effort_.spend(2 + (grid_.heightOf(at) - grid_.heightOf(hole)) / 4);
}

/// The first grain that may be able to move, or the span's end.
inline Index Avalanche::firstLoose(Span span) const {
  const Cell* const cells = grid_.cells();
  const Index pitch = grid_.pitch();
  const detail::CellSet& drains = grid_.materials().drains();
  const auto open = [cells](Index at) { return (loadBytes(cells + at) & classMask) == 0; };
  while ((span.begin = findRight(cells, span, MaterialClass::Grain)) < span.end) {
    const Index at = span.begin;
    if (isOpen(cells[at - pitch])) return at;
    const ByteVector grains =
        (loadBytes(cells + at) & classMask) == static_cast<signed char>(MaterialClass::Grain);
    const auto loose = std::bit_cast<WordVector>(
        grains & (open(at - pitch) | drains.among(loadBytes(cells + at - pitch)) |
                  (open(at - 1) & open(at - pitch - 1)) | (open(at + 1) & open(at - pitch + 1))));
    if (loose[0] != 0) return std::min(span.end, at + std::countr_zero(loose[0]) / 8);
    if (loose[1] != 0) return std::min(span.end, at + wordCells + std::countr_zero(loose[1]) / 8);
    span.begin += vectorBytes;
  }
  return span.end;
}

/// Moves the rocks of `span`, and those that they free in the same row. Returns where it ended. All
/// that it calls for each rock is inlined, which saves a twentieth of the time.
Index Avalanche::sweep(Span span, Watcher* watcher) {
  Index at = span.begin;
  while ((at = firstLoose({at, span.end})) < span.end) {
    Span left{at, at};
    while (release(left.end, watcher)) {
      // Only the rock to the left can have been freed and come first in the order.
      if (left.end++ == at) {
        while (release(left.begin - 1, watcher)) --left.begin;
      }
      if (left.end % Surface::shortestLevel == 0 && watcher == nullptr && fluids_ == nullptr)
        left.end += releaseOntoLevel(left.end);
    }
    if (left.length() > 0) vacated_.push_back(left);
    effort_.spend(left.length());
    at = left.end + 1;
    span.end = std::max(span.end, at);
  }
  effort_.spend(span.length() / 16);
  return span.end;
}

/// The stacks save little if they push a checkpoint for each rock. The jump table then takes a
/// turn, which is twice as long each time that the stacks fail again.
[[gnu::noinline]] void Avalanche::chooseMethod() {
  const Count pushes = paths_.stats().pushes - std::exchange(pushesBefore_, paths_.stats().pushes);
  if (std::exchange(byJumps_, false)) {
    spellLeft_ = trialSpell;
  } else if (pushes < trialSpell) {
    spellLeft_ = trialSpell;
    nextSpell_ = std::max(trialSpell, nextSpell_ / 2);
  } else {
    if (!jumps_) jumps_ = std::make_unique<detail::JumpTable>(grid_, effort_);
    byJumps_ = true;
    spellLeft_ = nextSpell_ *= 2;
  }
}

[[gnu::always_inline]] inline Index Avalanche::restFrom(Index source) {
  if (--spellLeft_ == 0) [[unlikely]]
    chooseMethod();
  return byJumps_ ? jumps_->restOf(source) : restByStacks(source);
}

/// While most rocks go only a few cells, walking them is quicker than keeping their paths.
[[gnu::always_inline]] inline Index Avalanche::restByStacks(Index source) {
  constexpr int shortWay = 12;
  constexpr int highestScore = 16;
  Index at = source;
  for (int steps = 0; shortPathScore_ > 0 && steps < shortWay; ++steps) {
    const Index stride = stepFrom(grid_.cells(), grid_.pitch(), at, grid_.materials());
    if (stride == 0) {
      shortPathScore_ = std::min(shortPathScore_ + 1, highestScore);
      return at;
    }
    at -= stride;
  }
  const Index rest = paths_.restOfRising(grid_.pointOf(source));
  shortPathScore_ =
      std::max(0, shortPathScore_ + (source - rest < shortWay * grid_.pitch() ? 2 : -1));
  return rest;
}

[[gnu::always_inline]] inline bool Avalanche::release(Index rock, Watcher* watcher) {
  if (!isGrain(grid_[rock])) return false;
  if (fluids_ != nullptr) [[unlikely]]
    return releaseInFluids(rock, watcher);
  const Index stride = stepFrom(grid_.cells(), grid_.pitch(), rock, grid_.materials());
  if (stride == 0) return false;
  // This row is still losing rocks, so the stacks begin one step down.
  const Index source = rock - stride;
  if (watcher != nullptr || grid_.dyed()) [[unlikely]] {
    releaseSlowly(rock, source, watcher);
    return true;
  }
  const Cell material = grid_[rock];
  const Tint tint = grid_.tint(rock);
  grid_.setUndyed(rock, Cell::Empty, {});
  grid_.setUndyed(restFrom(source), material, tint);
  return true;
}

[[gnu::noinline]] void Avalanche::releaseSlowly(Index rock, Index source, Watcher* watcher) {
  const CellContents grain = grid_.contents(rock);
  grid_.set(rock, Cell::Empty);
  if (watcher == nullptr) return grid_.put(restFrom(source), grain);
  path_.assign(1, rock);
  const Index rest = paths_.restOfTraced(grid_.pointOf(source), path_);
  watcher->grainSlid(path_, grain);
  grid_.put(rest, grain);
  effort_.spend(std::ssize(path_));
}

/// Rolls a grain cell by cell. A reaction mostly frees only one, which is not worth a stack.
Index Avalanche::restByWalking(Index source) {
  Count steps = 0;
  Index at = source;
  for (Index stride = 0;
       (stride = stepFrom(grid_.cells(), grid_.pitch(), at, grid_.materials())) != 0; ++steps) {
    at -= stride;
    if (stride == grid_.pitch()) at = fluids_->shafts().downThroughAlike(at, detail::nowhere);
  }
  effort_.spend(steps / 4);
  return at;
}

[[gnu::noinline]] bool Avalanche::releaseInFluids(Index rock, Watcher* watcher) {
  const Index stride = stepFrom(grid_.cells(), grid_.pitch(), rock, grid_.materials());
  if (stride == 0 && !grid_.materials().drains().has(grid_[rock - grid_.pitch()])) return false;
  const CellContents grain = grid_.contents(rock);
  fluids_->put(rock, {});
  Index rest = rock;
  if (watcher != nullptr) {
    path_.assign(1, rock);
    if (stride != 0) rest = paths_.restOfTraced(grid_.pointOf(rock - stride), path_);
    watcher->grainSlid(path_, grain);
  } else if (stride != 0) {
    rest = std::exchange(first_, false) ? restByWalking(rock - stride) : restFrom(rock - stride);
  }
  if (!grid_.materials().drains().has(grid_[rest - grid_.pitch()]))
    fluids_->putIn(rest, grain, rock);
  effort_.spend(2);
  return true;
}

/// Moves the rocks from `first` rightwards that fall straight onto level ground. Returns how many.
inline int Avalanche::releaseOntoLevel(Index first) {
  const Point point = grid_.pointOf(first);
  if (!isGrain(grid_[first]) || !paths_.looksLevel(point.column)) return 0;
  const Index end =
      skipRight(grid_.cells(), {first, first + Surface::longestLevel}, MaterialClass::Grain);
  const Span rests = paths_.landOnTheLevel(point.moved(0, -1), end - first);
  if (rests.length() > 0)
    grid_.lower({first, first + rests.length()}, point.height - grid_.heightOf(rests.begin));
  return rests.length();
}

}  // namespace scree
