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

  /// Finds what must come along.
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
  }

  /// Pairs each foreign row with the one that an earlier import of it would have made, and then
  /// drops the pairs that differ in what they turn into, until none does.
  void findLookAlikes() {
    for (const Material& row : from_.rows()) {
      if (!isIn(foreign_, row.cell)) continue;
      numberOf(row.cell) = Cell::Outside;
      for (const Material& there : into_.rows()) {
        const bool isNoWorse = numberOf(row.cell) == Cell::Outside || there.name == row.name;
        if (isNoWorse && numberedName(there.name, 1) == numberedName(row.name, 1) &&
            mayBe(there, row) && !isClaimed(there, row))
          numberOf(row.cell) = there.cell;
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

  /// In place of findLookAlikes().
  void assume(const std::array<Cell, 256>& known, Cell changed) {
    for (const Material& row : from_.rows()) {
      if (!isIn(foreign_, row.cell)) continue;
      numberOf(row.cell) = known.at(static_cast<std::size_t>(row.cell));
      lacking_[static_cast<std::size_t>(row.cell)] = numberOf(row.cell) == Cell::Outside;
    }
    if (!isIn(lacking_, changed)) changed_ = changed;
    known_ = known;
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
      const bool isNamed = std::holds_alternative<Cell>(reaction.second);
      own.reactions.insert(isNamed ? own.reactions.begin() + named++ : own.reactions.end(),
                           renumbered(reaction));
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
        known = known && (!isOwn(cell, into_) || std::ranges::count(known_, cell) > 0);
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

  bool mayBe(const Material& there, const Material& row) const {
    return seemsToBe(there, row) && reactsAsOften(there, row);
  }
  /// Whether `there` may be its own namesake in `from`, and that is not `row`.
  bool isClaimed(const Material& there, const Material& row) const {
    const Material* const namesake = from_.named(there.name);
    return namesake != nullptr && namesake != &row && mayBe(there, *namesake);
  }

  /// Whether `there` is `row` in all but its name, its letter and what it turns into.
  static bool seemsToBe(Material there, const Material& row) {
    if (classOf(there.cell) != classOf(row.cell) || lookOf(there) != lookOf(row)) return false;
    std::tie(there.cell, there.name, there.letter, there.format, there.rubble, there.leaves,
             there.look) =
        std::tie(row.cell, row.name, row.letter, row.format, row.rubble, row.leaves, row.look);
    return there == row;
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
  /// The row that is to replace one which `into` has, and what assume() was told.
  Cell changed_ = Cell::Empty;
  std::array<Cell, 256> known_{};
};

}  // namespace

Import imported(const MaterialTable& into, const MaterialTable& from, MaterialSet wanted) {
  Importer importer(into, from);
  importer.want(wanted);
  importer.findLookAlikes();
  return importer.result();
}

Import revised(const MaterialTable& into, const MaterialTable& from, Cell changed,
               const std::array<Cell, 256>& known) {
  Importer importer(into, from);
  importer.want(MaterialSet().set(static_cast<std::size_t>(changed)));
  importer.assume(known, changed);
  return importer.result();
}

}  // namespace scree
