#include "engine/weight/contacts.hpp"

namespace scree::weight {
namespace {

/// A square that a disc is near: where it is from the disc's cell, and the way out of it.
struct Touch {
  int right;
  int up;
  Vec normal;
  double gap;
  /// One of the eight directions, or 8 from inside.
  unsigned way;
};

/// The shortest way out for a disc whose middle is in a square.
template <class Use>
void touchFromInside(Surroundings around, Vec within, Use use) {
  std::optional<Touch> best;
  for (const auto& [right, up] : {std::pair{0, 1}, {-1, 0}, {1, 0}, {0, -1}}) {
    const Vec out{static_cast<double>(right), static_cast<double>(up)};
    const double gap = within.dot(out) - 1;
    if (!around.has(right, up) && (!best || gap > best->gap)) best = {0, 0, out, gap, 8};
  }
  if (best) use(*best);
}

/// Calls `use(const Touch&)` for each face and corner within `margin` of a disc at `centre`. A face
/// that two squares share does not push.
template <class Use>
void forEachTouch(Surroundings around, Vec centre, double margin, Use use) {
  const Vec within = centre - middleOf(cellAt(centre));
  if (around.has(0, 0)) return touchFromInside(around, within, use);
  unsigned way = 0;
  for (const auto& [right, up] : {std::pair{0, -1}, {-1, 0}, {1, 0}, {0, 1}}) {
    ++way;
    const int steps = around.has(right, up) ? 1 : around.has(2 * right, 2 * up) ? 2 : 0;
    if (steps == 0) continue;
    const Vec normal{static_cast<double>(-right), static_cast<double>(-up)};
    const double gap = steps - 1 + within.dot(normal);
    if (gap < margin) use(Touch{steps * right, steps * up, normal, gap, way - 1});
  }
  for (const auto& [right, up] : {std::pair{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}) {
    ++way;
    for (const auto& [across, along] : {std::pair{1, 1}, {2, 1}, {1, 2}, {2, 2}}) {
      const int x = across * right;
      const int y = along * up;
      if (!around.has(x, y) || around.has(x - right, y) || around.has(x, y - up)) continue;
      const Vec away = within - Vec{x - 0.5 * right, y - 0.5 * up};
      const double squared = away.dot(away);
      if (squared >= (margin + 0.5) * (margin + 0.5) || squared < 1e-12) continue;
      const double distance = std::sqrt(squared);
      use(Touch{x, y, away * (1 / distance), distance - 0.5, way - 1});
      break;
    }
  }
}

constexpr std::uint64_t keyOf(std::uint64_t high, std::uint64_t low) { return high << 32 | low; }

int octantOf(Vec normal) {
  constexpr double diagonalFrom = 0.38;
  const auto sign = [](double part) {
    return part > diagonalFrom ? 2 : part < -diagonalFrom ? 0 : 1;
  };
  return 3 * sign(normal.y) + sign(normal.x);
}

}  // namespace

void Contacts::begin(double margin) {
  margin_ = margin;
  ++step_;
  cornersTried_ = 0;
  earlier_.swap(contacts_);
  contacts_.clear();
}

/// Of a long line of contacts, the two at its ends and the deepest do all the work.
void Contacts::keepTheOutermost(std::size_t first) {
  constexpr std::size_t few = 8;
  const std::span<Contact> added = std::span(contacts_).subspan(first);
  if (added.size() > few) {
    std::array<std::array<const Contact*, 3>, 9> kept{};
    for (const Contact& contact : added) {
      const int octant = octantOf(contact.normal);
      const Vec along{1.0 - floorOf(octant / 3.0), octant % 3 - 1.0};
      // One that is further off is of use at an end only if it is much further out.
      const auto ranks = [&](const Contact& each) {
        const double out = each.at.dot(along);
        const double off = 32 * std::max(each.gap, 0.0);
        return std::array{out - off, -out - off, -each.gap};
      };
      for (std::size_t rank = 0; const Contact*& best : kept[static_cast<std::size_t>(octant)]) {
        if (best == nullptr || ranks(contact)[rank] > ranks(*best)[rank]) best = &contact;
        ++rank;
      }
    }
    std::size_t end = first;
    for (const Contact& contact : added) {
      if (std::ranges::count(kept[static_cast<std::size_t>(octantOf(contact.normal))], &contact) >
          0)
        contacts_[end++] = contact;
    }
    contacts_.resize(end);
  }
  for (Contact& contact : std::span(contacts_).subspan(first)) {
    const Vec theirs = contact.other != nullptr ? contact.other->velocityAt(contact.at) : Vec{};
    contact.approach = (theirs - contact.body->velocityAt(contact.at)).dot(contact.normal);
  }
}

std::optional<std::span<const Contact>> Contacts::addWithGround(Body& body) {
  const Grid& grid = ground_.grid();
  const std::size_t first = contacts_.size();
  const std::uint64_t pair = keyOf(body.number, body.number);
  bool inside = false;
  cornersTried_ += std::ssize(body.form.corners);
  for (std::uint64_t number = 0; const Vec corner : body.form.corners) {
    ++number;
    const Vec centre = body.pose.toWorld(corner);
    const Point cell = cellAt(centre);
    const Surroundings around = ground_.around(cell);
    if (around.bits == 0) continue;
    inside = inside || (around.has(0, 0) && !(grid.bounds().contains(cell) && isGrain(grid[cell])));
    forEachTouch(around, centre, margin_, [&](const Touch& touch) {
      const Point met = cell.moved(touch.right, touch.up);
      contacts_.push_back({{pair, keyOf(touch.way, number)},
                           &body,
                           nullptr,
                           grid.bounds().contains(met) ? grid.indexOf(met) : 0,
                           centre - touch.normal * 0.5,
                           touch.normal,
                           touch.gap});
    });
  }
  ground_.forEachCorner(body.box.grown(margin_ + 1), [&](Point corner) {
    ++cornersTried_;
    const Vec centre = body.pose.toOwn(middleOf(corner));
    const Surroundings around = body.form.around(cellAt(centre));
    if (around.bits == 0) return;
    const Index cell = grid.indexOf(corner);
    inside = inside || (around.has(0, 0) && !isGrain(grid[cell]));
    forEachTouch(around, centre, margin_, [&](const Touch& touch) {
      const Vec normal = -touch.normal.turned(body.pose.turn);
      contacts_.push_back({{pair, keyOf(16 + touch.way, static_cast<std::uint64_t>(cell))},
                           &body,
                           nullptr,
                           cell,
                           middleOf(corner) + normal * 0.5,
                           normal,
                           touch.gap});
    });
  });
  if (inside && (body.pose.place != body.before.place || body.pose.turn != body.before.turn)) {
    contacts_.resize(first);
    return std::nullopt;
  }
  // What falls straight past a corner would be taken to be heading for it.
  const auto isPassed = [&](const Contact& contact) {
    return body.motion.spin == 0 && body.motion.velocity.x == 0 &&
           std::abs(contact.normal.x) * (contact.gap + 0.5) > 0.499 && contact.normal.y != 0;
  };
  contacts_.erase(std::remove_if(contacts_.begin() + static_cast<std::ptrdiff_t>(first),
                                 contacts_.end(), isPassed),
                  contacts_.end());
  keepTheOutermost(first);
  return std::span(contacts_).subspan(first);
}

/// `first` is the one of the two with the lower number.
void Contacts::addCorners(Body& discs, Body& squares, Body& first) {
  Body& second = &first == &discs ? squares : discs;
  const std::uint64_t pair = keyOf(first.number, second.number);
  const std::uint64_t side = &first == &discs ? 0 : 16;
  cornersTried_ += std::ssize(discs.form.corners);
  const Pose relative{discs.pose.centre, squares.pose.toOwn(discs.pose.place),
                      discs.pose.turn.turnedBack(squares.pose.turn)};
  for (std::uint64_t number = 0; const Vec corner : discs.form.corners) {
    ++number;
    const Vec centre = relative.toWorld(corner);
    const Surroundings around = squares.form.around(cellAt(centre));
    if (around.bits == 0) continue;
    forEachTouch(around, centre, margin_, [&](const Touch& touch) {
      const Vec normal = touch.normal.turned(squares.pose.turn);
      contacts_.push_back({{pair, keyOf(side + touch.way, number)},
                           &first,
                           &second,
                           0,
                           discs.pose.toWorld(corner) - normal * 0.5,
                           side == 0 ? normal : -normal,
                           touch.gap});
    });
  }
}

std::span<const Contact> Contacts::addWithBodies(Body& body) {
  const std::size_t first = contacts_.size();
  body.searchedIn = step_;
  bodies_.forEachIn(body.box.grown(margin_), [&](Body& other) {
    // A collapse has planned the falls of its pieces so that they do not meet.
    const auto keepsToThePlan = [](const Body& each) {
      return each.state == Body::State::Guided ||
             (each.state == Body::State::Asleep && each.pose.place.y == each.bottom);
    };
    if (other.searchedIn == step_ || (keepsToThePlan(body) && keepsToThePlan(other))) return;
    const std::size_t firstOfPair = contacts_.size();
    Body& lower = body.number < other.number ? body : other;
    addCorners(body, other, lower);
    addCorners(other, body, lower);
    keepTheOutermost(firstOfPair);
  });
  return std::span(contacts_).subspan(first);
}

void Contacts::recallImpulses(double seconds) {
  const double scale = seconds / std::exchange(earlierSeconds_, seconds);
  std::ranges::sort(contacts_, {}, &Contact::key);
  auto known = earlier_.begin();
  for (Contact& contact : contacts_) {
    while (known != earlier_.end() && known->key < contact.key) ++known;
    // The impulse of a blow says nothing of the next step.
    constexpr double blow = 20;
    if (known == earlier_.end() || known->key != contact.key || known->approach > blow) continue;
    contact.pushed = known->pushed * scale;
    contact.rubbed = known->rubbed * scale;
  }
}

Contacts::Row Contacts::rowOf(const Contact& contact, double seconds) {
  constexpr double slack = 0.03;
  constexpr double fastestEscape = 8;
  const auto motionOf = [&](Body* body) {
    return body != nullptr && body->state == Body::State::Free ? &body->motion : &still_;
  };
  Row row{motionOf(contact.body), motionOf(contact.other)};
  const Vec arm = contact.at - contact.body->pose.place;
  const Vec otherArm = contact.other != nullptr ? contact.at - contact.other->pose.place : Vec{};
  const auto along = [&](Vec way) {
    return Axis{way, arm.cross(way), otherArm.cross(way),
                1 / (complianceOf(*row.one, arm, way) + complianceOf(*row.other, otherArm, way))};
  };
  row.normal = along(contact.normal);
  row.tangent = along(contact.normal.left());
  const Cell met = ground_.grid()[contact.cell];
  // Sand that has run in under a piece must not jack it up.
  const double escape = isGrain(met) ? 0 : fastestEscape;
  row.least = contact.gap > 0 ? -contact.gap / seconds
                              : std::clamp((-contact.gap - slack) * 0.2 / seconds, 0.0, escape);
  row.friction = contact.other != nullptr                   ? 0.3
                 : ground_.grid().materials()[met].slippery ? 0.05
                                                            : 0.6;
  return row;
}

void Contacts::solve(double seconds) {
  constexpr int rounds = 8;
  constexpr double closeEnough = 0.02;
  std::erase_if(contacts_, [](const Contact& contact) {
    const auto is = [](const Body* body, Body::State state) {
      return body != nullptr && body->state == state;
    };
    using enum Body::State;
    return !(is(contact.body, Free) || is(contact.other, Free)) || is(contact.body, Gone) ||
           is(contact.other, Gone) || is(contact.body, Guided) || is(contact.other, Guided);
  });
  recallImpulses(seconds);
  // Whether the last round has changed any speed by enough to call for another.
  bool unsure = true;
  const auto pushTo = [&](const Row& row, Contact& contact, double least) {
    const double wanted = (least - row.parting(row.normal)) * row.normal.mass;
    if (wanted <= 0 && contact.pushed == 0) return;
    const double more = std::max(wanted, -contact.pushed);
    contact.pushed += more;
    row.push(row.normal, more);
    unsure = unsure || std::abs(more) > closeEnough * row.normal.mass;
  };
  rows_.clear();
  for (const Contact& contact : contacts_) {
    const Row& row = rows_.emplace_back(rowOf(contact, seconds));
    if (contact.pushed == 0) continue;
    row.push(row.normal, contact.pushed);
    row.push(row.tangent, contact.rubbed);
  }
  for (int round = 0; round < rounds && std::exchange(unsure, false); ++round) {
    for (const Row* row = rows_.data(); Contact & contact : contacts_) {
      pushTo(*row, contact, row->least);
      if (contact.pushed != 0 || contact.rubbed != 0) {
        const double most = row->friction * contact.pushed;
        const double rubbed = std::clamp(
            contact.rubbed - row->parting(row->tangent) * row->tangent.mass, -most, most);
        row->push(row->tangent, rubbed - std::exchange(contact.rubbed, rubbed));
      }
      ++row;
    }
  }
  constexpr double leastToBounce = 40;
  constexpr double bounce = 0.2;
  for (const Row* row = rows_.data(); Contact & contact : contacts_) {
    if (contact.pushed > 0 && contact.approach > leastToBounce &&
        !isGrain(ground_.grid()[contact.cell]))
      pushTo(*row, contact, bounce * contact.approach);
    ++row;
  }
}

}  // namespace scree::weight
