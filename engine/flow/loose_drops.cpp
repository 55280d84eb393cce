#include "engine/flow/loose_drops.hpp"

namespace scree::detail {

void LooseDrops::add(HollowId id) {
  const Runs& runs = hollows_.runs();
  Span rest = hollows_.reachOf(id);
  if (hollows_.tree()[id].wet == rest.length()) return loose_.push_back(rest);
  for (int due = hollows_.tree()[id].wet; due > 0; effort_.spend(1)) {
    const Index first = runs.first(Runs::wets, rest);
    const Span wet{first, rest.begin = runs.nearest(Runs::notWet, first, Side::Right)};
    if (runs.labelAt(first) != id.label) continue;
    loose_.push_back(wet);
    due -= wet.length();
  }
}

int LooseDrops::highestLeftOut() const {
  int row = 0;
  for (const HollowTree::Stem& stem : stems_) row = std::max(row, stem.highest.row);
  return row;
}

/// Merges the drops of the hollows into what is left of the list.
void LooseDrops::addAll(std::span<HollowId> ids) {
  const auto isEarlier = [&](Span one, Span other) {
    const Height row = grid_.heightOf(one.begin);
    const Height otherRow = grid_.heightOf(other.begin);
    return row == otherRow ? one.begin < other.begin : row > otherRow;
  };
  sortBy(ids, effort_, [](HollowId id) { return -id.row; });
  const std::ptrdiff_t before = std::ssize(loose_);
  for (auto next = ids.begin(); next != ids.end();) {
    const std::ptrdiff_t rowBegins = std::ssize(loose_);
    const auto first = next;
    while (next != ids.end() && next->row == first->row) add(*next++);
    if (next - first > 1)
      std::ranges::sort(loose_.begin() + rowBegins, loose_.end(), {}, &Span::begin);
  }
  const auto middle = loose_.begin() + before;
  if (std::cmp_less(done_, before) && middle != loose_.end() && isEarlier(*middle, middle[-1]))
    std::ranges::sort(std::span(loose_).subspan(done_), isEarlier);
  const int leftOut = highestLeftOut();
  const auto isAbove = [&](Span span) { return grid_.heightOf(span.begin).value > leftOut; };
  sure_ = static_cast<std::size_t>(std::ranges::partition_point(loose_, isAbove) - loose_.begin());
}

bool LooseDrops::list() {
  stillLoose_.clear();
  stems_.clear();
  hollows_.findLoose(stillLoose_, stems_);
  if (stillLoose_.empty() && stems_.empty()) return false;
  loose_.clear();
  done_ = 0;
  rowsToList_ = 1;
  complete_ = false;
  // The few full rows between a bubble and its trunk can wait as well.
  if (constexpr std::size_t few = 16; stillLoose_.size() <= few) {
    std::erase_if(stillLoose_, [&](HollowId id) {
      if (hollows_.tree()[id].free == 0) stems_.push_back({id, id});
      return hollows_.tree()[id].free == 0;
    });
  }
  addAll(stillLoose_);
  return true;
}

bool LooseDrops::anyStillLoose() {
  const HollowTree& tree = hollows_.tree();
  const int row = done_ < loose_.size() ? grid_.heightOf(loose_[done_].begin).value : 0;
  for (; !stillLoose_.empty(); stillLoose_.pop_back()) {
    if (stillLoose_.back().row <= row && tree.hasRoomBelow(stillLoose_.back())) return true;
  }
  return std::ranges::any_of(
      stems_, [&](const HollowTree::Stem& stem) { return tree.hasRoomBelow(stem.lowest); });
}

std::span<Span> LooseDrops::next() {
  if (!complete_ && !anyStillLoose()) return {};
  if (done_ == sure_ && !stems_.empty()) {
    listStemsDownTo(highestLeftOut() + 1 - rowsToList_);
    rowsToList_ = std::min(2 * rowsToList_, grid_.height());
  }
  return std::span(loose_).subspan(done_, sure_ - done_);
}

void LooseDrops::listStemsDownTo(int row) {
  listing_.clear();
  for (HollowTree::Stem& stem : stems_) {
    if (stem.highest.row < row) continue;
    // A hollow knows its parent but not its children, so any but the top one takes a climb.
    const bool onlyTheTop = row == stem.highest.row && stem.highest.label != Hollow::none;
    for (HollowId id = onlyTheTop ? stem.highest : stem.lowest; id.row <= stem.highest.row;
         id = hollows_.tree().parentOf(id)) {
      if (id.row >= row) listing_.push_back(id);
    }
    effort_.spend(onlyTheTop ? 0 : (stem.highest.row - stem.lowest.row) / 8);
    stem.highest = {row - 1, Hollow::none};
    if (row <= stem.lowest.row) stillLoose_.push_back(stem.lowest);
  }
  std::erase_if(stems_,
                [](const HollowTree::Stem& stem) { return stem.highest.row < stem.lowest.row; });
  addAll(listing_);
}

void LooseDrops::complete() {
  if (!stems_.empty()) listStemsDownTo(1);
  complete_ = true;
}

void LooseDrops::endWithRowOf(Index drop) {
  const Index rowStart = grid_.heightOf(drop).value * grid_.pitch();
  const auto isInTheRow = [&](Span span) { return span.begin > rowStart; };
  sure_ =
      static_cast<std::size_t>(std::ranges::partition_point(loose_, isInTheRow) - loose_.begin());
}

}  // namespace scree::detail
