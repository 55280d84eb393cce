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
  Importer(const MaterialTable& into, const MaterialTable& from) : into_(into), from_(from) {}

  /// Finds what must come along, and which of it `into` has already.
  void want(MaterialSet wanted) {
    for (MaterialSet before; std::exchange(before, wanted) != wanted;) {
      const auto add = [&](Cell cell) { wanted.set(static_cast<std::size_t>(cell)); };
      for (const Material& row : from_.rows()) {
        if (!isIn(wanted, row.cell) || (!isOwn(row.cell, from_) && !isReplaced(row))) continue;
        foreign_.set(static_cast<std::size_t>(row.cell));
        add(row.rubble);
        add(row.leaves);
      }
      for (const Reaction& reaction : from_.reactions()) {
        if (isOfOneIn(foreign_, reaction)) detail::forEachNamed(reaction, add);
      }
    }
    for (const Material& row : from_.rows()) {
      if (const Material* const namesake = into_.named(row.name))
        numberOf(row.cell) = namesake->cell;
    }
    findLookAlikes();
  }

  Import result() {
    if (lacking_.none()) return {into_.shared(), numbers_};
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
    for (const Reaction& reaction : from_.reactions()) {
      if (isOfOneIn(lacking_, reaction)) own.reactions.push_back(renumbered(reaction));
    }
    return {MaterialTable::with(std::move(own), into_.format(), into_.pieces()), numbers_};
  }

 private:
  Cell& numberOf(Cell foreign) { return numbers_.at(static_cast<std::size_t>(foreign)); }
  /// Whether `into` has a row of its own in place of this built-in one.
  bool isReplaced(const Material& row) const {
    const Material* const namesake = into_.named(row.name);
    return namesake == nullptr || isOwn(namesake->cell, into_);
  }
  Material renumbered(Material row) {
    row.rubble = numberOf(row.rubble);
    row.leaves = numberOf(row.leaves);
    return row;
  }
  Reaction renumbered(Reaction reaction) {
    detail::forEachNamed(reaction, [&](Cell& cell) { cell = numberOf(cell); });
    return reaction;
  }

  /// A name that neither table has, unless only `from` has it, for this very row.
  std::string unusedName(const std::string& name, const OwnMaterials& own) const {
    std::string unused = name;
    const auto isTaken = [&] {
      return into_.named(unused) != nullptr ||
             std::ranges::count(own.rows, unused, &Material::name) > 0 ||
             (unused != name && from_.named(unused) != nullptr);
    };
    for (int number = 2; isTaken(); ++number) unused = numberedName(name, number);
    return unused;
  }

  /// Whether `there` is `row` in all but its name, its letter and what it turns into.
  static bool seemsToBe(Material there, const Material& row) {
    if (classOf(there.cell) != classOf(row.cell) || lookOf(there) != lookOf(row)) return false;
    std::tie(there.cell, there.name, there.letter, there.format, there.rubble, there.leaves,
             there.look) =
        std::tie(row.cell, row.name, row.letter, row.format, row.rubble, row.leaves, row.look);
    return there == row;
  }

  /// Pairs each foreign row with the one that an earlier import of it would have made, and then
  /// drops the pairs that differ in what they turn into, until none does.
  void findLookAlikes() {
    for (const Material& row : from_.rows()) {
      if (!isIn(foreign_, row.cell)) continue;
      numberOf(row.cell) = Cell::Outside;
      for (int number = 1; number <= maxOwnMaterials + 1; ++number) {
        const Material* const there =
            into_.named(number == 1 ? row.name : numberedName(row.name, number));
        if (there != nullptr && seemsToBe(*there, row) && reactsAsOften(*there, row))
          numberOf(row.cell) = there->cell;
      }
    }
    for (bool dropped = true; std::exchange(dropped, false);) {
      for (const Material& row : from_.rows()) {
        if (!isIn(foreign_, row.cell) || isIn(lacking_, row.cell) || turnsAlike(row)) continue;
        lacking_.set(static_cast<std::size_t>(row.cell));
        numberOf(row.cell) = Cell::Outside;
        dropped = true;
      }
    }
  }

  /// With the built-in materials, whose numbers are the same in both tables.
  bool reactsAsOften(const Material& there, const Material& row) const {
    return std::ranges::all_of(builtInMaterials().rows(), [&](const Material& other) {
      return isOwn(other.cell, from_) || isOwn(other.cell, into_) ||
             from_.mayReact(row.cell, other.cell) == into_.mayReact(there.cell, other.cell);
    });
  }

  bool turnsAlike(const Material& row) {
    const Cell there = numberOf(row.cell);
    const Material wanted = renumbered(row);
    MaterialSet alone;
    alone.set(static_cast<std::size_t>(row.cell));
    return there != Cell::Outside && into_[there].rubble == wanted.rubble &&
           into_[there].leaves == wanted.leaves &&
           std::ranges::all_of(from_.reactions(), [&](const Reaction& reaction) {
             return !isOfOneIn(alone, reaction) ||
                    std::ranges::count(into_.reactions(), renumbered(reaction)) > 0;
           });
  }

  const MaterialTable& into_;
  const MaterialTable& from_;
  /// The rows that come along and are not simply built in, and those of them that are new.
  MaterialSet foreign_;
  MaterialSet lacking_;
  std::array<Cell, 256> numbers_{};
};

}  // namespace

Import imported(const MaterialTable& into, const MaterialTable& from, MaterialSet wanted) {
  Importer importer(into, from);
  importer.want(wanted);
  return importer.result();
}

}  // namespace scree
