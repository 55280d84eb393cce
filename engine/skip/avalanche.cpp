#include "engine/skip/avalanche.hpp"

#include "engine/flow/mixture.hpp"
#include "engine/skip/gates.hpp"
#include "engine/world/scan.hpp"

namespace scree {
namespace {

/// How many rocks the stacks are judged by.
constexpr Count trialSpell = 128;

}  // namespace

Avalanche::Avalanche(Grid& grid, Effort& effort)
    : grid_(grid), effort_(effort), paths_(grid, effort) {}

Avalanche::~Avalanche() = default;

std::size_t Avalanche::bytes() const {
  return paths_.bytes() + (gates_ ? gates_->bytes() : 0) + detail::roomFor(disturbed_, vacated_);
}

void Avalanche::disturb(Span changed) {
  note(changed.widened());
  note(changed.widened().shifted(grid_.pitch()));
}

void Avalanche::note(Span span) {
  span.begin = findRight(grid_.cells(), span, MaterialClass::Grain);
  if (span.length() > 0) disturbed_.push_back(span);
}

const std::vector<Span>& Avalanche::run(Watcher* watcher, detail::Mixture* mixture) {
  mixture_ = mixture;
  vacated_.clear();
  if (disturbed_.empty()) return vacated_;
  paths_.forgetAll();
  if (gates_) gates_->forget();
  byGates_ = false;
  first_ = true;
  spellLeft_ = nextSpell_ = trialSpell;
  pushesBefore_ = paths_.stats().pushes;
  detail::mergeSpans(disturbed_, effort_);

  // Two sorted queues: the spans disturbed from outside, and those above the rocks that have left.
  std::size_t nextDisturbed = 0;
  std::size_t nextVacated = 0;
  Index swept = 0;
  while (nextDisturbed < disturbed_.size() || nextVacated < vacated_.size()) {
    Span span{grid_.indexCount(), grid_.indexCount()};
    if (nextVacated < vacated_.size())
      span = vacated_[nextVacated].widened().shifted(grid_.pitch());
    if (nextDisturbed < disturbed_.size() && disturbed_[nextDisturbed].begin < span.begin) {
      // A row at most, since what it frees in the next row may come before the rest of it.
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

/// The first grain that may be able to move, or the span's end.
inline Index Avalanche::firstLoose(Span span) const {
  const Cell* const cells = grid_.cells();
  const Index pitch = grid_.pitch();
  const auto open = [cells](Index at) { return (loadBytes(cells + at) & classMask) == 0; };
  while ((span.begin = findRight(cells, span, MaterialClass::Grain)) < span.end) {
    const Index at = span.begin;
    if (isOpen(cells[at - pitch])) return at;
    const ByteVector grains =
        (loadBytes(cells + at) & classMask) == static_cast<signed char>(MaterialClass::Grain);
    const auto loose = std::bit_cast<WordVector>(
        grains &
        (open(at - pitch) | detail::haveTrait<Trait::Swallows>(loadBytes(cells + at - pitch)) |
         (open(at - 1) & open(at - pitch - 1)) | (open(at + 1) & open(at - pitch + 1))));
    if (loose[0] != 0) return std::min(span.end, at + std::countr_zero(loose[0]) / 8);
    if (loose[1] != 0) return std::min(span.end, at + wordCells + std::countr_zero(loose[1]) / 8);
    span.begin += vectorBytes;
  }
  return span.end;
}

/// Releases the rocks of `span` and those that they free in the same row. Returns where it ended.
/// A call for each rock would cost a twentieth of the time.
[[gnu::flatten]] Index Avalanche::sweep(Span span, Watcher* watcher) {
  Index at = span.begin;
  while ((at = firstLoose({at, span.end})) < span.end) {
    Span left{at, at};
    while (release(left.end, watcher)) {
      // Only the rock to the left can have been freed and come first in the order.
      if (left.end++ == at) {
        while (release(left.begin - 1, watcher)) --left.begin;
      }
      if (left.end % Surface::shortestLevel == 0 && watcher == nullptr && mixture_ == nullptr)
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

/// Where stacks must keep starting afresh, the gates take over, for ever longer spells.
[[gnu::noinline]] void Avalanche::chooseMethod() {
  const Count pushes = paths_.stats().pushes - std::exchange(pushesBefore_, paths_.stats().pushes);
  if (std::exchange(byGates_, false)) {
    spellLeft_ = trialSpell;
  } else if (pushes < trialSpell) {
    spellLeft_ = trialSpell;
    nextSpell_ = std::max(trialSpell, nextSpell_ / 2);
  } else {
    if (!gates_) gates_ = std::make_unique<detail::Gates>(grid_, effort_);
    byGates_ = true;
    spellLeft_ = nextSpell_ *= 2;
  }
}

inline Index Avalanche::restFrom(Index source) {
  if (--spellLeft_ == 0) [[unlikely]]
    chooseMethod();
  return byGates_ ? gates_->restOf(source) : restByStacks(source);
}

/// While most rocks go only a few cells, walking them is quicker than keeping their paths.
inline Index Avalanche::restByStacks(Index source) {
  constexpr int shortWay = 12;
  constexpr int mostTrust = 16;
  Index at = source;
  for (int steps = 0; trust_ > 0 && steps < shortWay; ++steps) {
    const Index stride = stepFrom(grid_.cells(), grid_.pitch(), at);
    if (stride == 0) {
      trust_ = std::min(trust_ + 1, mostTrust);
      return at;
    }
    at -= stride;
  }
  const Index rest = paths_.restOfRising(grid_.pointOf(source));
  trust_ = std::max(0, trust_ + (source - rest < shortWay * grid_.pitch() ? 2 : -1));
  return rest;
}

inline bool Avalanche::release(Index rock, Watcher* watcher) {
  if (!isGrain(grid_[rock])) return false;
  if (mixture_ != nullptr) [[unlikely]]
    return releaseInMixture(rock, watcher);
  const Index stride = stepFrom(grid_.cells(), grid_.pitch(), rock);
  if (stride == 0) return false;
  // This row is still losing rocks, so the stacks begin one step down.
  const Index source = rock - stride;
  if (watcher != nullptr || grid_.dyed()) [[unlikely]] {
    releaseWithCare(rock, source, watcher);
    return true;
  }
  const Cell material = grid_[rock];
  const Tint tint = grid_.tint(rock);
  grid_.setUndyed(rock, Cell::Empty, {});
  grid_.setUndyed(restFrom(source), material, tint);
  return true;
}

[[gnu::noinline]] void Avalanche::releaseWithCare(Index rock, Index source, Watcher* watcher) {
  const CellContents grain = grid_.contents(rock);
  grid_.set(rock, Cell::Empty);
  if (watcher == nullptr) return grid_.put(restFrom(source), grain);
  const Column column = grid_.pointOf(source).column;
  paths_.roll(column, source, 1, [&](Index rest) {
    path_.assign(1, rock);
    paths_.trace(column, path_);
    watcher->grainSlid(path_, grain);
    grid_.put(rest, grain);
  });
  effort_.spend(std::ssize(path_));
}

/// A reaction mostly frees one grain, for which no stack is worth starting.
Index Avalanche::restByWalking(Index source) {
  Count steps = 0;
  Index at = source;
  for (Index stride = 0; (stride = stepFrom(grid_.cells(), grid_.pitch(), at)) != 0; ++steps) {
    at -= stride;
    if (stride == grid_.pitch()) at = mixture_->shafts().downThroughLiquid(at);
  }
  effort_.spend(steps / 4);
  return at;
}

[[gnu::noinline]] bool Avalanche::releaseInMixture(Index rock, Watcher* watcher) {
  const Index stride = stepFrom(grid_.cells(), grid_.pitch(), rock);
  if (stride == 0 && !swallows(grid_[rock - grid_.pitch()])) return false;
  const CellContents grain = grid_.contents(rock);
  const Point source = grid_.pointOf(rock - stride);
  mixture_->put(rock, {});
  Index rest = rock;
  if (watcher != nullptr) {
    path_.assign(1, rock);
    if (stride != 0)
      paths_.roll(source.column, rock - stride, 1,
                  [&](Index) { paths_.trace(source.column, path_); });
    watcher->grainSlid(path_, grain);
    rest = path_.back();
  } else if (stride != 0) {
    rest = std::exchange(first_, false) ? restByWalking(rock - stride) : restFrom(rock - stride);
  }
  if (!swallows(grid_[rest - grid_.pitch()])) mixture_->putIn(rest, grain, rock);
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
