#include "engine/skip/veins.hpp"

#include <utility>

#include "engine/world/scan.hpp"

namespace scree::detail {

void Veins::beginSearch() {
  ++search_;
  if (std::ssize(stretches_) > 256 + grid_.size().cells() / 64) stretches_.clear();
}

Index Veins::follow(Span run) {
  const auto found = stretches_.find(run.begin);
  if (found == stretches_.end()) return run.begin;
  const auto leadsTo = [&](Span next) {
    return areStacked(grid_, run, next) &&
           skipRight(grid_.cells(), next, MaterialClass::Rigid) == next.end;
  };
  Count followed = 0;
  for (Stretch* at = &found->second; std::exchange(at->followedIn, search_) != search_ &&
                                     at->next != nullptr && leadsTo(at->next->run);
       ++followed) {
    at = at->next;
    run = at->run;
  }
  effort_.spend(followed / 4);
  return run.begin;
}

Veins::Stretch& Veins::stretchOf(Span run) {
  Stretch& stretch = stretches_[run.begin];
  stretch.run = run;
  return stretch;
}

void Veins::link(Span from, Span to) {
  Stretch& next = stretchOf(to);
  stretchOf(from).next = &next;
  effort_.spend(4);
}

}  // namespace scree::detail
