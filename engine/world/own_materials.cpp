#include "engine/world/own_materials.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace scree {
namespace {

/// All that a grid may have but for letters of the alphabet, and the quote that would end it.
constexpr std::string_view spareLetters = "1234567890jx@$%&+-:;<>?!^_|/()[]{},`\"\\.#*~=";

bool hasLetter(std::span<const Material> rows, char letter) {
  return std::ranges::any_of(rows, [&](const Material& row) {
    return row.letter == letter || row.letter == detail::otherCaseOf(letter);
  });
}

void checkOwnRow(const Material& row) {
  const auto require = [&](bool holds, std::string_view key, std::string_view cause) {
    if (!holds) throw MaterialError(std::string(cause), {row.name, key});
  };
  const auto fitsAName = [](char each) {
    return static_cast<unsigned char>(each) > 127 || (each >= 'a' && each <= 'z') ||
           (each >= '0' && each <= '9') || each == '-' || each == '_';
  };
  require(!row.name.empty() && std::ranges::all_of(row.name, fitsAName), "name",
          "a material needs a name, of only letters, digits, '-' and '_'");
  require(row.name.size() <= maxNameBytes, "name", "the name is too long; the limit is 32 bytes");
  for (const std::string_view taken : {"empty", "fire", "any", "keep", "clear"}) {
    require(row.name != taken, "name",
            fmt::format("'{}' has a meaning of its own, so no material can be called that", taken));
  }
  require(row.letter > ' ' && row.letter <= '~' && row.letter != '\'', "letter",
          "'letter' must be one letter, digit or sign of ASCII, other than the single quote");
  const Material* const replaced = builtInMaterials().named(row.name);
  require(replaced == nullptr || replaced->format > 1 || replaced->cell == row.cell, "class",
          "wall, mineral and rock can be changed, but they keep their class");
  require(row.cell != Cell::Empty &&
              (!builtInMaterials().has(row.cell) || builtInMaterials()[row.cell].name == row.name),
          "number", "that number belongs to a built-in material");
  require(row.look == Cell::Empty ||
              (builtInMaterials().has(row.look) && isLiquid(row.look) == isLiquid(row.cell)),
          "look", "a liquid must look like a built-in liquid, and a solid like a built-in solid");
}

bool isOfTheSamePair(const Reaction& one, const Reaction& other) {
  using Second = decltype(one.second);
  return (one.first == other.first && one.second == other.second) ||
         (Second(one.first) == other.second && one.second == Second(other.first));
}

void checkRoomFor(std::string_view name, MaterialClass kind, std::span<const Material> earlier) {
  const auto isOfTheClass = [&](const Material& row) { return classOf(row.cell) == kind; };
  if (earlier.size() >= maxOwnMaterials) {
    throw MaterialError("that is past the limit of 36 materials of a level's own",
                        {std::string(name), "class"});
  }
  if (std::ranges::count_if(earlier, isOfTheClass) >= maxOwnOfAClass) {
    throw MaterialError("that is past the limit of 22 materials of one class",
                        {std::string(name), "class"});
  }
}

}  // namespace

Cell numberFor(std::string_view name, MaterialClass kind, const OwnMaterials& own) {
  checkRoomFor(name, kind, own.rows);
  const Material* const replaced = builtInMaterials().named(name);
  if (replaced != nullptr && classOf(replaced->cell) == kind) return replaced->cell;
  for (int number = 0;; ++number) {
    const Cell cell = cellOf(kind, number);
    if (!builtInMaterials().has(cell) && std::ranges::count(own.rows, cell, &Material::cell) == 0)
      return cell;
  }
}

char freeLetterIn(const OwnMaterials& own) {
  return *std::ranges::find_if(spareLetters, [&](char letter) {
    return !hasLetter(own.rows, letter) && !hasLetter(builtInMaterials().rows(), letter);
  });
}

std::string numberedName(std::string_view name, int number) {
  std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  if (stem.ends_with('-')) stem.remove_suffix(1);
  // A long name is cut between characters of UTF-8.
  std::size_t length = std::min<std::size_t>(stem.size(), maxNameBytes - 4);
  while (length < stem.size() && length > 0 && (stem[length] & 0xC0) == 0x80) --length;
  return fmt::format("{}-{}", stem.substr(0, length), number);
}

Cell lookOf(const Material& row) {
  if (row.look != Cell::Empty && builtInMaterials().has(row.look)) return row.look;
  const Material* const namesake = builtInMaterials().named(row.name);
  if (namesake != nullptr && classOf(namesake->cell) == classOf(row.cell)) return namesake->cell;
  return isLiquid(row.cell) ? Cell::Water : cellOf(classOf(row.cell), 0);
}

bool isOwn(Cell cell, const MaterialTable& materials) {
  const std::optional<OwnMaterials>& own = materials.own();
  return own ? std::ranges::count(own->rows, cell, &Material::cell) > 0
             : materials[cell] != builtInMaterials()[cell];
}

std::shared_ptr<const MaterialTable> detail::withUndyedProducts(const MaterialTable& materials) {
  std::vector<Reaction> reactions = materials.reactions();
  for (Reaction& reaction : reactions)
    reaction.firstBecomes.dye = reaction.secondBecomes.dye = Dye::None;
  return MaterialTable::make(materials.rows(), std::move(reactions), materials.format(),
                             materials.pieces());
}

OwnMaterials detail::amongTheBuiltIn(const OwnMaterials& own) {
  for (std::size_t row = 0; row < own.rows.size(); ++row) {
    checkOwnRow(own.rows[row]);
    checkRoomFor(own.rows[row].name, classOf(own.rows[row].cell), std::span(own.rows).first(row));
  }
  if (own.reactions.size() > maxOwnReactions)
    throw MaterialError("that is past the limit of 500 reactions", {.reaction = maxOwnReactions});

  for (std::size_t later = 0; later < own.reactions.size(); ++later) {
    const auto contradicts = [&](const Reaction& earlier) {
      const Reaction& row = own.reactions[later];
      return isOfTheSamePair(earlier, row) &&
             earlier.productsFor(row.first) != row.productsFor(row.first);
    };
    if (std::ranges::any_of(std::span(own.reactions).first(later), contradicts))
      throw MaterialError("these two already react in another way", {.reaction = later});
  }

  const MaterialTable& builtIn = builtInMaterials();
  const auto replacementOf = [&](Cell cell) {
    const auto found = std::ranges::find(own.rows, builtIn[cell].name, &Material::name);
    return found == own.rows.end() ? nullptr : &*found;
  };
  OwnMaterials all{{}, own.reactions};
  for (Material row : builtIn.rows()) {
    if (replacementOf(row.cell) != nullptr) continue;
    for (Cell* const left : {&row.rubble, &row.leaves}) {
      const Material* const now = replacementOf(*left);
      if (now != nullptr && (now->cell != *left || now->burns)) *left = Cell::Empty;
    }
    all.rows.push_back(std::move(row));
  }
  const std::size_t kept = all.rows.size();
  all.rows.insert(all.rows.end(), own.rows.begin(), own.rows.end());
  // The last spare letters are the least likely to be typed by mistake.
  for (Material& row : std::span(all.rows).first(kept)) {
    if (!hasLetter(own.rows, row.letter)) continue;
    row.letter = *std::find_if(spareLetters.rbegin(), spareLetters.rend(),
                               [&](char letter) { return !hasLetter(all.rows, letter); });
  }
  for (const Reaction& reaction : builtIn.reactions()) {
    bool stands = true;
    forEachNamed(reaction, [&](Cell cell) { stands = stands && replacementOf(cell) == nullptr; });
    if (stands) all.reactions.push_back(reaction);
  }
  return all;
}

OwnMaterials without(OwnMaterials own, Cell material) {
  std::erase_if(own.rows, [&](const Material& row) { return row.cell == material; });
  for (Material& row : own.rows) {
    if (row.rubble == material) row.rubble = Cell::Empty;
    if (row.leaves == material) row.leaves = Cell::Empty;
  }
  std::erase_if(own.reactions, [&](const Reaction& reaction) {
    return takesPartIn(material, reaction) || std::ranges::count(reaction.products(), material) > 0;
  });
  return own;
}

bool playAlike(const MaterialTable& one, const MaterialTable& other,
               const detail::MaterialSet& present) {
  const auto isPresent = [&](Cell cell) { return present[static_cast<std::size_t>(cell)]; };
  const auto behaviourOf = [](Material row) {
    std::tie(row.name, row.letter, row.format, row.look, row.colour) =
        std::tuple("", '?', 1, Cell::Empty, 0);
    return row;
  };
  const auto dealingsOf = [](const MaterialTable& table, Cell first, Cell second) {
    const Reaction* const reaction = table.reactionOf(first, second);
    return std::tuple(
        table.leads(first, second), table.isFreeFor(first, second),
        reaction != nullptr ? std::optional(reaction->productsFor(first)) : std::nullopt);
  };
  return std::ranges::all_of(one.rows(), [&](const Material& row) {
    const auto dealsAlikeWith = [&](const Material& partner) {
      return !isPresent(partner.cell) ||
             dealingsOf(one, row.cell, partner.cell) == dealingsOf(other, row.cell, partner.cell);
    };
    return !isPresent(row.cell) || (behaviourOf(row) == behaviourOf(other[row.cell]) &&
                                    std::ranges::all_of(one.rows(), dealsAlikeWith));
  });
}

}  // namespace scree
