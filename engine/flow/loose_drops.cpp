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
}

bool LooseDrops::list() {
  loose_.clear();
  single_.clear();
  stems_.clear();
  done_ = 0;
  hollows_.findLoose(single_, stems_);
  for (const HollowId id : single_) add(id);
  int leftOut = 0;
  for (const HollowTree::Stem& stem : stems_) {
    add(stem.highest);
    leftOut = std::max(leftOut, stem.highest.row - 1);
  }
  sort();
  const auto isAbove = [&](Span span) { return grid_.heightOf(span.begin).value > leftOut; };
  sure_ = static_cast<std::size_t>(std::ranges::partition_point(loose_, isAbove) - loose_.begin());
  return !loose_.empty();
}

std::span<Span> LooseDrops::next() {
  if (done_ == sure_ && !stems_.empty()) {
    const HollowTree& tree = hollows_.tree();
    const auto isLoose = [&](Span span) { return tree.hasRoomBelow(hollows_.at(span.begin)); };
    const auto drains = [&](const HollowTree::Stem& stem) {
      return tree.hasRoomBelow(stem.highest);
    };
    if (std::ranges::none_of(stems_, drains) &&
        std::ranges::none_of(std::span(loose_).subspan(done_), isLoose))
      return {};
    complete();
  }
  return std::span(loose_).subspan(done_, sure_ - done_);
}

void LooseDrops::complete() {
  if (stems_.empty()) return;
  for (const HollowTree::Stem& stem : stems_) {
    for (HollowId id = stem.lowest; id != stem.highest; id = hollows_.tree().parentOf(id)) add(id);
  }
  stems_.clear();
  sort();
  sure_ = loose_.size();
}

}  // namespace scree::detail
