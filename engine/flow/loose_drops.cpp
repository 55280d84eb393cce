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

void LooseDrops::sort() {
  const std::span rest = std::span(loose_).subspan(done_);
  sortBy(rest, effort_, [&](Span span) {
    return span.begin - 2 * grid_.heightOf(span.begin).value * grid_.pitch();
  });
  int leftOut = 0;
  for (const HollowTree::Stem& stem : stems_)
    leftOut = std::max(leftOut, stem.highest.row - (listed_ == Listed::Tops ? 1 : 0));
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
  listed_ = Listed::None;
  for (const HollowId id : stillLoose_) add(id);
  sort();
  return true;
}

bool LooseDrops::anyStillLoose() {
  const HollowTree& tree = hollows_.tree();
  const int row = done_ < loose_.size() ? grid_.heightOf(loose_[done_].begin).value : 0;
  for (; !stillLoose_.empty(); stillLoose_.pop_back()) {
    if (stillLoose_.back().row <= row && tree.hasRoomBelow(stillLoose_.back())) return true;
  }
  return std::ranges::any_of(
      stems_, [&](const HollowTree::Stem& stem) { return tree.hasRoomBelow(stem.highest); });
}

std::span<Span> LooseDrops::next() {
  if (listed_ != Listed::All) {
    if (!anyStillLoose()) return {};
    if (done_ == sure_ && listed_ == Listed::None) listTopsOfStems();
    if (done_ == sure_) complete();
  }
  return std::span(loose_).subspan(done_, sure_ - done_);
}

void LooseDrops::listTopsOfStems() {
  listed_ = Listed::Tops;
  if (stems_.empty()) return;
  for (const HollowTree::Stem& stem : stems_) add(stem.highest);
  sort();
}

void LooseDrops::complete() {
  if (listed_ == Listed::None) listTopsOfStems();
  listed_ = Listed::All;
  if (stems_.empty()) return;
  for (const HollowTree::Stem& stem : stems_) {
    for (HollowId id = stem.lowest; id != stem.highest; id = hollows_.tree().parentOf(id)) add(id);
  }
  stems_.clear();
  sort();
}

}  // namespace scree::detail
