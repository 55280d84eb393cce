#include "engine/flow/hollow_tree.hpp"

namespace scree::detail {
namespace {

/// A shorter line of parents is quick enough to follow.
constexpr int shortestTrunk = 8;

}  // namespace

HollowId HollowTree::make(int row) {
  Row& own = rows_[static_cast<std::size_t>(row)];
  if (own.spare != Hollow::none) {
    const HollowId id{row, own.spare};
    own.spare = std::exchange(at(id), {}).parent;
    return id;
  }
  if (const std::size_t held = own.hollows.capacity(); own.hollows.size() == held) {
    own.hollows.reserve(held + held / 4 + 4);
    bytesOfRows_ += (own.hollows.capacity() - held) * sizeof(Hollow);
  }
  own.hollows.emplace_back();
  return {row, static_cast<Runs::Label>(own.hollows.size() - 1)};
}

void HollowTree::remove(HollowId id) {
  setParent(id, Hollow::none);
  if (at(id).trunk != 0) popTop(trunks_[at(id).trunk]);
  at(id) = {.parent = std::exchange(rows_[static_cast<std::size_t>(id.row)].spare, id.label)};
}

void HollowTree::setParent(HollowId id, Runs::Label parent) {
  // A trunk that is cut keeps its longer part.
  if (Trunk& trunk = trunks_[at(id).trunk]; id.row < trunk.high) {
    const bool keepsTop = trunk.high - id.row > id.row - trunk.low;
    while (keepsTop && trunk.low <= id.row) popBottom(trunk);
    while (!keepsTop && trunk.high > id.row) popTop(trunk);
  }
  const Runs::Label before = std::exchange(at(id).parent, parent);
  if (!hasRoom(id)) return;
  // Gaining first keeps the loss from being passed on above where the two parents meet.
  if (parent != Hollow::none) addOutlets({id.row + 1, parent}, 1);
  if (before != Hollow::none) addOutlets({id.row + 1, before}, -1);
}

void HollowTree::removeRows(int lowest, int highest) {
  for (Trunk& trunk : trunks_) {
    while (trunk.length() > 0 && trunk.high >= lowest) popTop(trunk);
  }
  for (Row& row : std::span(rows_.begin() + lowest, rows_.begin() + highest + 1)) {
    row.hollows.clear();
    row.spare = Hollow::none;
  }
  for (Hollow& hollow : rows_[static_cast<std::size_t>(lowest - 1)].hollows) {
    if (hollow.cells() > 0) hollow.parent = Hollow::none;
  }
  std::erase_if(suspects_, [&](HollowId id) { return id.row >= lowest; });
  longestLine_ = {};
}

void HollowTree::Trunk::setRoom(int row, bool owned) {
  const auto place = std::ranges::lower_bound(roomy, row);
  if (owned && *place != row)
    roomy.insert(place, row);
  else if (!owned && *place == row)
    roomy.erase(place);
}

/// The hollow has gained its first room, or lost its last. Tells the parents that this changes.
void HollowTree::passOn(HollowId id, bool gained) {
  HollowId from = id;
  for (int steps = 0;; ++steps) {
    if (at(id).trunk != 0) {
      Trunk& trunk = trunks_[at(id).trunk];
      const int lowest = trunk.roomy.front();
      trunk.setRoom(id.row, gained);
      if (gained && id.row < lowest)
        highestGain_ = std::max(highestGain_, std::min(lowest, trunk.high));
      if (gained ? lowest != noRow : trunk.hasRoom()) return;
      from = id = trunk.in(trunk.high);
      steps = shortestTrunk - 1;
    }
    if (gained && steps == shortestTrunk) longestLine_ = from;
    if (gained) highestGain_ = std::max(highestGain_, id.row);
    id = parentOf(id);
    if (id.label == Hollow::none) return;
    Hollow& parent = at(id);
    const bool owned = parent.ownsRoom();
    parent.outlets = static_cast<std::uint16_t>(parent.outlets + (gained ? 1 : -1));
    suspect(id);
    if (parent.ownsRoom() == owned) return;
  }
}

void HollowTree::growTrunkFrom(HollowId id) {
  if (at(id).cells() == 0) return;
  if (at(id).trunk == 0) {
    constexpr std::size_t mostTrunks = 16;
    auto shortest =
        std::ranges::min_element(trunks_.begin() + 1, trunks_.end(), {}, &Trunk::length);
    if (trunks_.size() < mostTrunks && (shortest == trunks_.end() || shortest->length() > 0))
      shortest = trunks_.emplace(trunks_.end());
    while (shortest->length() > 0) popTop(*shortest);
    shortest->labels.resize(rows_.size());
    shortest->labels[static_cast<std::size_t>(id.row)] = id.label;
    shortest->low = shortest->high = id.row;
    shortest->setRoom(id.row, at(id).ownsRoom());
    at(id).trunk = static_cast<std::uint8_t>(shortest - trunks_.begin());
  }
  const std::uint8_t number = at(id).trunk;
  for (const Trunk& trunk = trunks_[number];
       (id = parentOf(trunk.in(trunk.high))).label != Hollow::none && at(id).free == 0;) {
    // A trunk that this one meets at its foot is taken in. Any other is left as it is.
    if (Trunk& met = trunks_[at(id).trunk]; at(id).trunk != 0) {
      if (met.low < id.row) return;
      popBottom(met);
    }
    pushTop(number);
  }
}

void HollowTree::pushTop(std::uint8_t number) {
  Trunk& trunk = trunks_[number];
  const HollowId id = parentOf(trunk.in(trunk.high++));
  trunk.labels[static_cast<std::size_t>(id.row)] = id.label;
  at(id).trunk = number;
  if (trunk.hasRoom()) --at(id).outlets;
  trunk.setRoom(id.row, at(id).ownsRoom());
}

void HollowTree::popTop(Trunk& trunk) {
  const HollowId id = trunk.in(trunk.high--);
  trunk.setRoom(id.row, false);
  at(id).trunk = 0;
  if (trunk.hasRoom()) ++at(id).outlets;
  suspect(id);
  if (trunk.length() == 0) std::tie(trunk.low, trunk.high) = std::pair(1, 0);
}

void HollowTree::popBottom(Trunk& trunk) {
  if (trunk.length() == 1) return popTop(trunk);
  const HollowId id = trunk.in(trunk.low++);
  trunk.setRoom(id.row, false);
  at(id).trunk = 0;
  suspect(id);
  if (!at(id).ownsRoom()) return;
  ++at(trunk.in(trunk.low)).outlets;
  trunk.setRoom(trunk.low, true);
}

int HollowTree::lowestFullRow(HollowId id) const {
  const Trunk& trunk = trunks_[(*this)[id].trunk];
  if (trunk.roomy.front() >= id.row) return id.row;
  return std::min(id.row, *(std::ranges::upper_bound(trunk.roomy, id.row) - 1) + 1);
}

bool HollowTree::isOnlyRoomOf(HollowId lower, HollowId upper) const {
  if ((*this)[lower].free != 1 || hasRoomBelow(lower)) return false;
  while (lower.row < upper.row) {
    if (const Trunk& trunk = trunks_[(*this)[lower].trunk]; lower.row < trunk.high) {
      lower = trunk.in(std::min(trunk.high, upper.row));
      if (trunk.roomy[1] <= lower.row) return false;
      continue;
    }
    lower = parentOf(lower);
    if (lower.label == Hollow::none) return false;
    const Hollow& parent = (*this)[lower];
    if (parent.free != 0 || parent.outlets != 1 || lowestRoomInTrunk(parent) < lower.row)
      return false;
  }
  return lower == upper;
}

HollowId HollowTree::climb(HollowId id) {
  HollowId from = id;
  for (int steps = 0; at(id).parent != Hollow::none; ++steps) {
    if (steps == shortestTrunk) growTrunkFrom(from);
    if (const Trunk& trunk = trunks_[at(id).trunk]; id.row < trunk.high) {
      from = id = trunk.in(std::min(trunk.high, *std::ranges::upper_bound(trunk.roomy, id.row)));
      steps = 0;
    } else {
      id = parentOf(id);
    }
    if (at(id).free > 0) break;
  }
  return id;
}

void HollowTree::findLoose(std::vector<HollowId>& single, std::vector<Stem>& stems) {
  for (Trunk& trunk : trunks_) {
    if (!trunk.hasRoom()) continue;
    while (trunk.length() > 0 && at(trunk.in(trunk.high)).wet == 0) popTop(trunk);
    for (auto row = trunk.roomy.begin(); *row != noRow; ++row) {
      const HollowId id = trunk.in(*row);
      if (at(id).wet > 0 && hasRoomBelow(id)) single.push_back(id);
      if (const int last = std::min(row[1] - 1, trunk.high); last > *row)
        stems.push_back({trunk.in(*row + 1), trunk.in(last)});
    }
  }
  // Clearing each mark in passing leaves out a second entry for the same hollow.
  std::erase_if(suspects_, [&](HollowId id) {
    Hollow& hollow = at(id);
    return !std::exchange(hollow.suspect, false) || hollow.trunk != 0 || hollow.wet == 0 ||
           hollow.outlets == 0;
  });
  for (const HollowId id : suspects_) at(id).suspect = true;
  single.insert(single.end(), suspects_.begin(), suspects_.end());
  if (constexpr std::size_t many = 4096; suspects_.capacity() > many + 2 * suspects_.size())
    suspects_.shrink_to_fit();
}

std::size_t HollowTree::bytes() const {
  std::size_t total = 2 * bytesOfRows_ + roomFor(rows_, suspects_);
  for (const Trunk& trunk : trunks_) total += roomFor(trunk.labels, trunk.roomy);
  return total;
}

}  // namespace scree::detail
