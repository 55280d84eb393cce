// Materials name each other in rings, so no row can be matched alone. Each starts with all the rows
// that look like it, and those that cannot fit what is left to the others are struck out.
#include "engine/world/counterparts.hpp"

#include <map>

#include "engine/world/own_materials.hpp"

namespace scree {
namespace {

/// By the rows of one table, those of the other that each may still be. A namesake comes first.
using Candidates = std::map<Cell, std::vector<Cell>>;

bool haveOneStem(const Material& one, const Material& other) {
  return numberedName(one.name, 1) == numberedName(other.name, 1);
}

/// Whether `there` is `row` in all but its name, its letter and what it turns into.
bool seemsToBe(Material there, const Material& row) {
  if (classOf(there.cell) != classOf(row.cell) || lookOf(there) != lookOf(row)) return false;
  std::tie(there.cell, there.name, there.letter, there.format, there.rubble, there.leaves,
           there.look) =
      std::tie(row.cell, row.name, row.letter, row.format, row.rubble, row.leaves, row.look);
  return there == row;
}

bool namesBoth(const Reaction* reaction) {
  return reaction != nullptr && std::holds_alternative<Cell>(reaction->second);
}

std::ptrdiff_t unmatchedIn(const Candidates& all) {
  return std::ranges::count_if(all, [](const auto& entry) { return entry.second.empty(); });
}

class Matcher {
 public:
  Matcher(const MaterialTable& into, const MaterialTable& from, Products products)
      : into_(into), from_(from), products_(products) {}

  Counterparts match() {
    Candidates all;
    for (const Material& row : from_.rows()) all[row.cell] = candidatesFor(row);
    narrow(all);
    // Those with a namesake choose first, so that no other takes it.
    std::vector<Cell> open;
    for (const auto& [cell, left] : all) {
      if (left.empty() || isBuiltIntoBoth(from_[cell])) continue;
      open.insert(into_[left.front()].name == from_[cell].name ? open.begin() : open.end(), cell);
    }
    search(all, open);
    Counterparts found;
    for (const auto& [cell, left] : best_)
      found[cell] = left.empty() ? Cell::Outside : left.front();
    return found;
  }

 private:
  bool isBuiltIntoBoth(const Material& row) const {
    const Material* const namesake = into_.named(row.name);
    return !isOwn(row.cell, from_) && namesake != nullptr && !isOwn(namesake->cell, into_);
  }

  std::vector<Cell> candidatesFor(const Material& row) const {
    if (isBuiltIntoBoth(row)) return {into_.named(row.name)->cell};
    std::vector<Cell> found;
    for (const Material& there : into_.rows()) {
      if (haveOneStem(there, row) && seemsToBe(there, row))
        found.insert(there.name == row.name ? found.begin() : found.end(), there.cell);
    }
    return found;
  }

  /// Whether `there` may be the counterpart of `cell`, as far as `all` tells.
  bool fits(Cell cell, Cell there, const Candidates& all) const {
    const auto isAlike = [&](Cell product, Cell theirs) {
      return products_ == Products::Namesakes ? haveOneStem(from_[product], into_[theirs])
                                              : std::ranges::count(all.at(product), theirs) > 0;
    };
    const auto becomeAlike = [&](const Product& ours, const Product& theirs) {
      return isAlike(ours.loose, theirs.loose) && isAlike(ours.supported, theirs.supported) &&
             ours.dye == theirs.dye;
    };
    const auto reactAlike = [&](Cell partner, Cell theirPartner) {
      const Reaction* const ours = from_.reactionOf(cell, partner);
      const Reaction* const theirs = into_.reactionOf(there, theirPartner);
      // What the partner does to a whole class is its own affair.
      if ((ours != nullptr && !takesPartIn(cell, *ours)) ||
          (theirs != nullptr && !takesPartIn(there, *theirs)))
        return !namesBoth(ours) && !namesBoth(theirs);
      if (ours == nullptr || theirs == nullptr) return ours == nullptr && theirs == nullptr;
      const auto [self, other] = ours->productsFor(cell);
      const auto [theirSelf, theirOther] = theirs->productsFor(there);
      return becomeAlike(self, theirSelf) && becomeAlike(other, theirOther);
    };
    // A partner that the other table lacks brings its reactions when it comes.
    const auto suits = [&](const auto& partner) {
      if (partner.first == cell) return reactAlike(cell, there);
      return partner.second.empty() || std::ranges::any_of(partner.second, [&](Cell theirs) {
               return reactAlike(partner.first, theirs);
             });
    };
    return isAlike(from_[cell].rubble, into_[there].rubble) &&
           isAlike(from_[cell].leaves, into_[there].leaves) && std::ranges::all_of(all, suits);
  }

  /// A reaction belongs to both that take part, so where it differs, both are struck out.
  void narrow(Candidates& all) const {
    for (Candidates before; before != all;) {
      before = all;
      for (const Material& row : from_.rows()) {
        if (isBuiltIntoBoth(row)) continue;
        std::erase_if(all[row.cell], [&](Cell there) { return !fits(row.cell, there, before); });
      }
    }
  }

  bool mayImprove(const Candidates& all) const {
    return best_.empty() || (triesLeft_ > 0 && unmatchedIn(all) < unmatchedIn(best_));
  }

  /// Gives each of the `open` rows one candidate, so as to leave the fewest unmatched.
  void search(const Candidates& all, std::span<const Cell> open) {
    if (!mayImprove(all)) return;
    if (open.empty()) {
      best_ = all;
      return;
    }
    const std::vector<Cell>& left = all.at(open.front());
    if (left.empty()) return search(all, open.subspan(1));
    for (auto there = left.begin(); there != left.end() && mayImprove(all); ++there) {
      Candidates tried = all;
      for (auto& [other, theirs] : tried) std::erase(theirs, *there);
      tried[open.front()] = {*there};
      if (tried != all) {
        --triesLeft_;
        narrow(tried);
      }
      search(tried, open.subspan(1));
    }
  }

  const MaterialTable& into_;
  const MaterialTable& from_;
  Products products_;
  Candidates best_;
  /// Many look-alikes could take very long. Stopping early can only bring a row in twice.
  int triesLeft_ = 200;
};

}  // namespace

Counterparts Counterparts::within(const MaterialTable& table) {
  Counterparts same;
  for (const Material& row : table.rows()) same[row.cell] = row.cell;
  return same;
}

Counterparts counterpartsIn(const MaterialTable& into, const MaterialTable& from,
                            Products products) {
  return Matcher(into, from, products).match();
}

}  // namespace scree
