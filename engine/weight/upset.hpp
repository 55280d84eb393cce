// Whether a collapse is a straight fall or a tumble, and how a tumble starts.
#pragma once

#include <memory>

#include "engine/weight/collapse.hpp"
#include "engine/weight/limits.hpp"
#include "engine/world/disturbance.hpp"

namespace scree::weight {

struct Wreck {
  /// For each row that has changed, a span around the changes.
  Spans changed;
  /// Null unless it was asked for.
  std::shared_ptr<TumbleRecord> record;
};

/// Plays a tumble in place of `collapse`, if `events` or its landings start one. Otherwise it
/// changes no cell. A watcher is told which pieces are about to move.
std::optional<Wreck> upset(Grid& grid, Collapse& collapse, detail::Disturbance events,
                           detail::Allowance& allowance, Watcher* watcher, Effort& effort);

}  // namespace scree::weight
