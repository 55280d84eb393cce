// Taking materials from one level's table into another's.
#include <algorithm>
#include <utility>

#include "engine/world/own_materials.hpp"

namespace scree {
namespace {

using detail::MaterialSet;

bool isIn(const MaterialSet& set, Cell cell) { return set[static_cast<std::size_t>(cell)]; }

/// Whether one of the two that react is in `set`.
bool isOfOneIn(const MaterialSet& set, const Reaction& reaction) {
  const Cell* const second = std::get_if<Cell>(&reaction.second);
  return isIn(set, reaction.first) || (second != nullptr && isIn(set, *second));
}

class Importer {
 public:
  /// `changed`, unless it is empty, replaces its counterpart.
  Importer(const MaterialTable& into, const MaterialTable& from, const Counterparts& known,
           Cell changed = Cell::Empty)
      : into_(into),
        from_(from),
        known_(known),
        numbers_(known),
        changed_(known.has(changed) ? changed : Cell::Empty) {}

  /// Finds what must come along.
  void want(MaterialSet wanted) {
    for (MaterialSet before, coming; std::exchange(before, wanted) != wanted;) {
      const auto add = [&](Cell cell) { wanted.set(static_cast<std::size_t>(cell)); };
      for (const Material& row : from_.rows()) {
        if (!isIn(wanted, row.cell) || (known_.has(row.cell) && row.cell != changed_)) continue;
        coming.set(static_cast<std::size_t>(row.cell));
        lacking_[static_cast<std::size_t>(row.cell)] = !known_.has(row.cell);
        add(row.rubble);
        add(row.leaves);
      }
      for (const Reaction& reaction : from_.reactions()) {
        if (isOfOneIn(coming, reaction)) detail::forEachNamed(reaction, add);
      }
    }
  }

  Import result() {
    if (lacking_.none() && changed_ == Cell::Empty) return {into_.shared(), numbers_};
    if (!into_.own()) throw MaterialError("this world can take no more materials", {});
    OwnMaterials own = into_.own().value_or(OwnMaterials{});
    const std::size_t first = own.rows.size();
    for (Material row : from_.rows()) {
      if (!isIn(lacking_, row.cell)) continue;
      row.look = lookOf(row);
      row.name = unusedName(row.name, own);
      row.cell = numberOf(row.cell) = numberFor(row.name, classOf(row.cell), own);
      row.letter = freeLetterIn(own);
      own.rows.push_back(std::move(row));
    }
    for (Material& row : std::span(own.rows).subspan(first)) row = renumbered(row);
    if (changed_ != Cell::Empty) overwriteIn(own);
    // A reaction with a whole class gives way to those that name both.
    auto named = std::ptrdiff_t{0};
    for (const Reaction& reaction : from_.reactions()) {
      if (!isOfOneIn(lacking_, reaction) && !takesPartIn(changed_, reaction)) continue;
      const Cell* const second = std::get_if<Cell>(&reaction.second);
      // One that an earlier reaction overrules would come to life at the head of the list.
      if (second != nullptr && from_.reactionOf(reaction.first, *second) != &reaction) continue;
      const auto place = second != nullptr ? own.reactions.begin() + named++
                                           : firstOverruledBy(reaction, own.reactions);
      own.reactions.insert(place, renumbered(reaction));
    }
    return {MaterialTable::with(std::move(own), into_.format(), into_.pieces()), numbers_};
  }

 private:
  Cell& numberOf(Cell foreign) { return numbers_[foreign]; }
  Material renumbered(Material row) {
    row.rubble = numberOf(row.rubble);
    row.leaves = numberOf(row.leaves);
    return row;
  }
  Reaction renumbered(Reaction reaction) {
    detail::forEachNamed(reaction, [&](Cell& cell) { cell = numberOf(cell); });
    return reaction;
  }

  /// The first of `theirs` that is with a whole class, and that `from` has after `reaction`.
  std::vector<Reaction>::iterator firstOverruledBy(const Reaction& reaction,
                                                   std::vector<Reaction>& theirs) {
    const std::span later(&reaction + 1, std::to_address(from_.reactions().end()));
    return std::ranges::find_if(theirs, [&](const Reaction& there) {
      const auto isThat = [&](const Reaction& one) {
        return numberOf(one.first) == there.first && one.second == there.second;
      };
      return std::holds_alternative<MaterialClass>(there.second) &&
             std::ranges::any_of(later, isThat);
    });
  }

  void overwriteIn(OwnMaterials& own) {
    const Cell there = numberOf(changed_);
    Material& old = *std::ranges::find(own.rows, there, &Material::cell);
    Material row = renumbered(from_[changed_]);
    std::tie(row.cell, row.letter) = std::tie(old.cell, old.letter);
    if (row.name != old.name) row.name = unusedName(row.name, own);
    old = std::move(row);
    // Those with a material that `from` does not have stay.
    std::erase_if(own.reactions, [&](const Reaction& reaction) {
      bool known = true;
      detail::forEachNamed(reaction, [&](Cell cell) {
        known = known && (!isOwn(cell, into_) || known_.includes(cell));
      });
      return known && takesPartIn(there, reaction);
    });
  }

  /// `name`, or else one like it, that no row has or is about to have.
  std::string unusedName(const std::string& name, const OwnMaterials& own) const {
    std::string unused = name;
    const auto isTaken = [&] {
      return into_.named(unused) != nullptr ||
             std::ranges::count(own.rows, unused, &Material::name) > 0 ||
             (unused != name && from_.named(unused) != nullptr &&
              isIn(lacking_, from_.named(unused)->cell));
    };
    for (int number = 2; isTaken(); ++number) unused = numberedName(name, number);
    return unused;
  }

  const MaterialTable& into_;
  const MaterialTable& from_;
  /// The counterparts that there were, and those that there are once the lacking rows have come.
  Counterparts known_;
  Counterparts numbers_;
  MaterialSet lacking_;
  Cell changed_;
};

}  // namespace

Import imported(const MaterialTable& into, const MaterialTable& from, MaterialSet wanted,
                const Counterparts& known) {
  Importer importer(into, from, known);
  importer.want(wanted);
  return importer.result();
}

Import revised(const MaterialTable& into, const MaterialTable& from, Cell changed,
               const Counterparts& known) {
  Importer importer(into, from, known, changed);
  importer.want(only(changed));
  return importer.result();
}

}  // namespace scree
