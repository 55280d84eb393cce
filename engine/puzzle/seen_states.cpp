#include "engine/puzzle/seen_states.hpp"

#include <utility>

namespace scree {

SeenStates::Verdict SeenStates::meet(const Referee::Key& key, int depth, int round,
                                     const Pulse& pulse) {
  if (4 * size_ >= 3 * slots_.size() && !grow(pulse)) return Verdict::Full;
  const Entry met{key[0], static_cast<std::uint32_t>(key[1]), static_cast<std::uint16_t>(depth),
                  static_cast<std::uint16_t>(round)};
  Entry& slot = slotFor(met);
  if (slot.round == 0) {
    ++size_;
  } else if (depth > slot.depth || (depth == slot.depth && round == slot.round)) {
    return Verdict::Known;
  }
  slot = met;
  return Verdict::Expand;
}

SeenStates::Entry& SeenStates::slotFor(const Entry& wanted) {
  for (auto at = static_cast<std::size_t>(wanted.key);; ++at) {
    Entry& slot = slots_.data()[at & (slots_.size() - 1)];
    if (slot.round == 0 || (slot.key == wanted.key && slot.moreKey == wanted.moreKey)) return slot;
  }
}

bool SeenStates::grow(const Pulse& pulse) {
  const std::size_t size = std::max<std::size_t>(256, 2 * slots_.size());
  if ((size + slots_.size()) * sizeof(Entry) > maxBytes_) return false;
  const ZeroedBuffer<Entry> old = std::exchange(slots_, {size, Use::Dense});
  Effort effort(pulse);
  for (const Entry& entry : std::span(old.data(), old.size())) {
    effort.spend(1);
    if (entry.round != 0) slotFor(entry) = entry;
  }
  return true;
}

}  // namespace scree
