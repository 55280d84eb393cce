#include "engine/skip/recurrence.hpp"

#include <cstring>

namespace scree::detail {
namespace {

/// About as many cells are copied or compared for one unit of effort.
constexpr Index cellsForAnEffort = 128;

bool haveTheSameTurn(const Tap& one, const Tap& other) {
  return one.start == other.start && one.lean == other.lean && one.dyes.size() == other.dyes.size();
}

}  // namespace

Recurrence::Recurrence(const Grid& grid, Effort& effort)
    : grid_(grid),
      effort_(effort),
      shortestWait_(16 * Count{grid.indexCount() / cellsForAnEffort}) {
  startAfresh();
}

void Recurrence::startAfresh() {
  began_ = effort_.total();
  scanEffort_ = 0;
  for (Copy& copy : copies_) {
    copy.cells.clear();
    copy.replacedAt = began_ + shortestWait_;
  }
}

const Recurrence::Sighting* Recurrence::look(const Taps& taps, const Mileage& now) {
  const Sighting* latest = nullptr;
  for (Copy& copy : copies_) {
    if (matches(copy, taps) &&
        (latest == nullptr || latest->mileage.parts < copy.sighting.mileage.parts))
      latest = &copy.sighting;
  }
  if (latest != nullptr) return latest;
  for (Copy& copy : copies_) {
    if (effort_.total() >= copy.replacedAt) replace(copy, taps, now);
  }
  return nullptr;
}

bool Recurrence::differsAt(const Copy& copy, Index at) const {
  const auto place = static_cast<std::size_t>(at);
  return grid_[at] != copy.cells[place] || (grid_.dyed() && grid_.dye(at) != copy.dyes[place]);
}

bool Recurrence::matches(Copy& copy, const Taps& taps) {
  if (copy.cells.empty() || copy.dyes.empty() == grid_.dyed() ||
      !std::ranges::equal(taps, copy.sighting.taps, haveTheSameTurn))
    return false;
  std::vector<Index>& telltales = copy.telltales;
  const auto telltale =
      std::ranges::find_if(telltales, [&](Index at) { return differsAt(copy, at); });
  if (telltale != telltales.end()) {
    std::rotate(telltales.begin(), telltale, telltale + 1);
    return false;
  }
  if (4 * scanEffort_ > effort_.total() - began_) return false;

  // What has changed is likely to be near what changed before.
  const Index near = telltales.empty() ? 0 : std::max(0, telltales.front() - 2 * grid_.pitch());
  for (const Span span : {Span{near, grid_.indexCount()}, Span{0, near}}) {
    const Index at = firstDifference(copy, span);
    if (at == span.end) continue;
    constexpr std::size_t mostTelltales = 32;
    if (telltales.size() == mostTelltales) telltales.pop_back();
    telltales.insert(telltales.begin(), at);
    return false;
  }
  return true;
}

/// The span's end, if there is none.
Index Recurrence::firstDifference(const Copy& copy, Span span) {
  constexpr Index piece = 4 * cellsForAnEffort;
  for (Index at = span.begin; at < span.end; at += piece) {
    const auto length = static_cast<std::size_t>(std::min(piece, span.end - at));
    scanEffort_ += piece / cellsForAnEffort;
    effort_.spend(piece / cellsForAnEffort);
    if (std::memcmp(grid_.cells() + at, copy.cells.data() + at, length) == 0 &&
        (!grid_.dyed() ||
         std::memcmp(grid_.dyes() + at, copy.dyes.data() + at, length * sizeof(Dye)) == 0))
      continue;
    Index differing = at;
    while (!differsAt(copy, differing)) ++differing;
    return differing;
  }
  return span.end;
}

void Recurrence::replace(Copy& copy, const Taps& taps, const Mileage& now) {
  copy.sighting = {now, taps};
  copy.cells.assign(grid_.cells(), grid_.cells() + grid_.indexCount());
  if (grid_.dyed()) copy.dyes.assign(grid_.dyes(), grid_.dyes() + grid_.indexCount());
  copy.replacedAt =
      effort_.total() + std::max(shortestWait_, (effort_.total() - began_) / copy.share);
  effort_.spend(grid_.indexCount() / cellsForAnEffort);
}

/// Counts the copies before they are made, since that may be before the next pulse.
std::size_t Recurrence::bytes() const {
  return copies_.size() * static_cast<std::size_t>(grid_.indexCount()) *
         (sizeof(Cell) + (grid_.dyed() ? sizeof(Dye) : 0));
}

}  // namespace scree::detail
