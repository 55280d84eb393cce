// Materials and reactions that a file adds: how they are read, refused, written and passed on.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/formats/files.hpp"
#include "engine/formats/material_file.hpp"
#include "tests/engine/comparing.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/refusal.hpp"

namespace scree {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// Five lines, of which the first is blank.
std::string sectionOf(const std::string& name, const std::string& kind, char letter,
                      const std::string& more = "") {
  return "\n[materials." + name + "]\nclass = '" + kind + "'\nletter = '" + letter +
         "'\ncolour = 'c08020'\n" + more;
}

std::string sugarAndSyrup() {
  return sectionOf("sugar", "grain", '1') + sectionOf("syrup", "liquid", '2', "weight = 130\n");
}

/// The reactions begin on line 4.
Level levelWith(const std::string& reactions, const std::string& sections,
                const std::string& row = ".") {
  return parseLevel(
      "format = 3\ngrid = '" + row + "'\nreactions = '''\n" + reactions + "\n'''" + sections,
      "a.toml");
}

std::string faultIn(const std::string& reactions, const std::string& sections = sugarAndSyrup()) {
  return refusalOf([&] { levelWith(reactions, sections); });
}

std::string endWith(const std::string& reactions, const std::string& sections,
                    const std::string& row) {
  const Grid grid = levelWith(reactions, sections, row).grid;
  EXPECT_EQ(skip(grid, {}), rules::play(grid, {}));
  return std::string(trimmed(formatGrid(skip(grid, {}))));
}

detail::MaterialSet only(const MaterialTable& table, std::string_view name) {
  return detail::MaterialSet().set(static_cast<std::size_t>(table.named(name)->cell));
}

TEST(OwnRows, TheFirstCellBecomesTheThirdAndTheSecondTheFourth) {
  EXPECT_EQ(endWith("sugar + water = empty + syrup", sugarAndSyrup(), "#1#1~#"), "#1#.2#");
  EXPECT_EQ(endWith("Water+SUGAR=rock+glass # why", sugarAndSyrup(), "#1~#"), "#go#");
}

TEST(OwnRows, TheManualsExampleEndsAsItSays) {
  const std::string manual(readFile(SCREE_SOURCE_DIR "/docs/levels.md").text());
  const std::size_t begin = manual.find("format = 3\ntitle = \"Toffee\"");
  const Level level =
      parseLevel(manual.substr(begin, manual.find("```", begin) - begin), "toffee.toml");
  EXPECT_THAT(manual, HasSubstr("text\n" + formatGrid(skip(level.grid, level.moves)) + "```"));
}

TEST(OwnRows, SolidsReactWithEachOtherAndWithWhatIsFixed) {
  EXPECT_EQ(endWith("sugar + wood = sugar + sugar", sugarAndSyrup(), "1www*w"), "1111*w");
  EXPECT_EQ(endWith("syrup + glass = empty + wall", sugarAndSyrup(), "#2g"), "#.#");
  EXPECT_EQ(endWith("sugar + sugar = rock + empty", sugarAndSyrup(), "11.1"), "o..1");
}

TEST(OwnRows, AClassTakesInAllButWhatResists) {
  EXPECT_EQ(endWith("any rigid + syrup = rock + empty", sugarAndSyrup(), "w2#f2#"), "o.#f2#");
}

TEST(OwnRows, WinOverABuiltInNameWithAllItsReactions) {
  EXPECT_EQ(endWith("", sectionOf("salt", "grain", '1'), "#1~#"), "#1~#");
  EXPECT_EQ(endWith("", sectionOf("acid", "grain", 'a'), "a*"), "a*");
  EXPECT_EQ(endWith("lava + water = empty + glass", "", "#l~#"), "#.g#");
}

TEST(OwnRows, WinOverABuiltInLetterInEitherCaseAndLeaveThatMaterialUsable) {
  const Level level = levelWith("", sectionOf("sugar", "grain", 'S'), "s..");
  EXPECT_EQ(level.materials()[level.grid[pointAt(1, 1)]].name, "sugar");
  Level played = level;
  played.grid = skip(level.grid, movesOf("rock 3 of salt", level.grid));
  EXPECT_EQ(level.materials()[played.grid[pointAt(3, 1)]].name, "salt");
  EXPECT_EQ(parseLevel(formatLevel(played), "saved").grid, played.grid);
}

TEST(OwnRows, ASlipGetsItsFileLineAndCause) {
  const auto isAt = [](int line, const char* cause) {
    return AllOf(StartsWith("a.toml:" + std::to_string(line) + ": "), HasSubstr(cause));
  };
  EXPECT_THAT(faultIn("\nsugar + water = syrup"), isAt(5, "'A + B = C + D'"));
  EXPECT_THAT(faultIn("sugar + watr = empty + syrup"), isAt(4, "unknown material 'watr'"));
  EXPECT_THAT(faultIn("sugar + empty = rock + empty"), isAt(4, "'empty' does not react"));
  EXPECT_THAT(faultIn("sugar + any thing = rock + empty"), isAt(4, "after 'any'"));
  EXPECT_THAT(faultIn("sugar + oil = syrup:ff0000 + empty"), isAt(4, "only a solid"));
  EXPECT_THAT(faultIn("sugar + oil = rock + empty\noil + sugar = rock + empty"),
              isAt(5, "in another way"));
  EXPECT_THAT(faultIn("", sectionOf("tar", "liquid", '1')), isAt(6, "needs a 'weight'"));
  EXPECT_THAT(faultIn("", sectionOf("tar", "gas", '1')), isAt(7, "one of liquid, fixed"));
  EXPECT_THAT(faultIn("", sectionOf("tar", "grain", ' ')), isAt(8, "one letter, digit or sign"));
  EXPECT_THAT(faultIn("", sectionOf("tar", "grain", '1', "color = 1")), isAt(10, "unknown key"));
  EXPECT_THAT(faultIn("", sectionOf("tar", "grain", '1', "wets = true")), isAt(10, "be a liquid"));
  EXPECT_THAT(faultIn("", sectionOf("tar", "grain", '1', "leaves = 'oil'")), isAt(10, "a grain"));
  EXPECT_THAT(faultIn("", sectionOf("tar", "grain", '1', "moves = ''")),
              isAt(10, "before the first section"));
  EXPECT_THAT(faultIn("", sectionOf("fire", "grain", '1')), isAt(6, "a meaning of its own"));
  EXPECT_THAT(faultIn("", sectionOf("'a b'", "grain", '1')), isAt(6, "only letters"));
  EXPECT_THAT(faultIn("", sectionOf("rock", "rigid", '1')), isAt(7, "keep their class"));
  EXPECT_THAT(faultIn("", sectionOf("b", "grain", 'x') + sectionOf("a", "grain", 'X')),
              isAt(13, "same letter as 'b'"));
}

TEST(OwnRows, NeedFormatThreeAsTheNewBuiltInOnesDo) {
  for (const std::string rest :
       {"grid = '.'\nreactions = ''", "grid = '.i'", "grid = '.'\nmoves = 'rock 1 of salt'",
        "grid = '.'\n[[goals]]\nkind = 'ice'\ncells = [[1, 1, 1, 1]]"})
    EXPECT_THAT(refusalOf([&] { parseLevel("format = 2\n" + rest, "a"); }),
                HasSubstr("'format = 3'"));
}

TEST(OwnRows, FitUpToTheLimitsAndNoFurther) {
  OwnMaterials own;
  const auto add = [&](MaterialClass kind) {
    const std::string name = "m" + std::to_string(own.rows.size());
    own.rows.push_back({.cell = numberFor(name, kind, own),
                        .name = name,
                        .letter = freeLetterIn(own),
                        .weight = 9,
                        .colour = 1});
  };
  for (int row = 0; row < maxOwnOfAClass; ++row) add(MaterialClass::Open);
  EXPECT_THAT(refusalOf([&] { add(MaterialClass::Open); }), HasSubstr("limit of 22"));
  while (own.rows.size() < maxOwnMaterials) add(MaterialClass::Grain);
  const std::string full = formatMaterialFile(*MaterialTable::with(own));
  EXPECT_EQ(parseMaterialFile(full, "a")->rows().size(),
            builtInMaterials().rows().size() + maxOwnMaterials);
  EXPECT_THAT(refusalOf([&] { parseMaterialFile(full + sectionOf("more", "fixed", 'w'), "a"); }),
              HasSubstr("limit of 36"));
  std::string many;
  for (int row = 0; row <= maxOwnReactions; ++row) many += "oil + rock = empty + empty\n";
  EXPECT_THAT(faultIn(many), AllOf(StartsWith("a.toml:504:"), HasSubstr("limit of 500")));
}

TEST(OwnRows, ComeBackFromAFileAndAShareCode) {
  forSeeds(150, [](Random& random) {
    const Level level = randomMixedLevel(random, Palette::from(*randomMaterials(random), random));
    RC_LOG() << level;
    const Level back =
        parseAny(random.chance(1, 2) ? formatLevel(level) : encodeShareCode(level), "a");
    RC_ASSERT(back.materials().own() == level.materials().own());
    RC_ASSERT(skip(back.grid, back.moves) == skip(level.grid, level.moves));
  });
}

TEST(OwnRows, TheBuiltInOnesPassTheChecksAndCanBeWrittenAsAFilesOwn) {
  const auto table = parseMaterialFile("format = 1\n" + formatBuiltInMaterials(), "a");
  EXPECT_GE(table->own().value_or(OwnMaterials{}).rows.size(), 24U);
  EXPECT_TRUE(playAlike(builtInMaterials(), *table, detail::MaterialSet().set()));
  for (const Material& row : builtInMaterials().rows())
    EXPECT_TRUE(row.letter < '0' || row.letter > '9');
}

TEST(Loops, AreRefusedByTheNamesOfJustTheirReactions) {
  EXPECT_THAT(faultIn("sugar + oil = empty + empty\nsugar + wood = syrup + wood\n"
                      "syrup + rock = empty + rock\nsyrup + glass = sugar + glass"),
              AllOf(StartsWith("a.toml:5:"),
                    HasSubstr("'sugar + wood = syrup + wood'; 'syrup + glass = sugar + glass'"),
                    Not(HasSubstr("oil")), Not(HasSubstr("rock"))));
  EXPECT_THAT(faultIn("sugar + syrup = syrup + sugar"), HasSubstr("uses nothing up"));
}

TEST(Loops, MayGoThroughFireRubbleAndBuiltInReactions) {
  EXPECT_THAT(faultIn("ash + glass = coal + glass"), HasSubstr("'coal burns to ash'"));
  EXPECT_THAT(faultIn("rock + glass = mineral + glass"), HasSubstr("'mineral shatters to rock'"));
  EXPECT_THAT(faultIn("moss + glass = water + glass"), HasSubstr("'moss + water = moss + moss'"));
}

TEST(Loops, ThatUseSomethingUpAreAccepted) {
  EXPECT_EQ(endWith("sugar + wood = syrup + empty\nsyrup + glass = sugar + glass", sugarAndSyrup(),
                    "w1g"),
            ".1g");
}

TEST(Loops, AChainThatDoublesAtEachLinkIsRefusedThoughItWouldEnd) {
  std::string sections;
  std::string reactions = "m12 + glass = oil + glass\n";
  for (int link = 0; link <= 12; ++link) {
    sections += sectionOf("m" + std::to_string(link), "grain", static_cast<char>('a' + link));
    if (link < 12) reactions += fmt::format("m{0} + oil = m{1} + m{1}\n", link, link + 1);
  }
  EXPECT_THAT(faultIn(reactions, sections), HasSubstr("limit of 1,000 reactions"));
}

/// With no geometry to stop them, any two cells of a bag may meet, and any may burn or shatter.
bool bagComesToRest(const MaterialTable& table, std::vector<Cell> bag, Random& random) {
  const auto any = [&] {
    return bag.begin() + random.between(0, static_cast<int>(bag.size()) - 1);
  };
  constexpr int triesThatMeanRest = 3000;
  int events = 0;
  for (int tries = 0; tries < triesThatMeanRest; ++tries) {
    const auto [one, other] = std::pair(any(), any());
    const Material& row = table[*one];
    const Reaction* const reaction = one != other ? table.reactionOf(*one, *other) : nullptr;
    if (reaction != nullptr) {
      const auto [own, theirs] = reaction->productsFor(*one);
      *one = random.chance(1, 2) ? own.loose : own.supported;
      *other = random.chance(1, 2) ? theirs.loose : theirs.supported;
    } else if (one == other && (row.leaves != Cell::Empty || row.rubble != Cell::Empty)) {
      *one = row.burns ? row.leaves : row.rubble;
    } else {
      continue;
    }
    tries = 0;
    if (++events > 20 * static_cast<int>(bag.size())) return false;
  }
  return true;
}

TEST(Loops, EveryTableThatIsAcceptedEnds) {
  int refused = 0;
  forSeeds(1200, [&](Random& random) {
    std::shared_ptr<const MaterialTable> table;
    try {
      table = MaterialTable::with(randomRows(random));
    } catch (const MaterialError& error) {
      refused += error.loop().empty() ? 0 : 1;
      return;
    }
    RC_LOG() << formatMaterialFile(*table);
    const Palette palette = Palette::from(*table, random);
    std::vector<Cell> bag(40);
    for (Cell& cell : bag) cell = randomMaterial(random, palette);
    RC_ASSERT(bagComesToRest(*table, bag, random));
  });
  EXPECT_GT(refused, 10);
}

TEST(Loops, AtRestNothingLiesBesideWhatItReactsWith) {
  forSeeds(300, [](Random& random) {
    const Level level = randomMixedLevel(random, Palette::madeUp(random));
    RC_LOG() << level;
    const Grid end = skip(level.grid, level.moves);
    for (Index at = end.everything().begin; at < end.everything().end; ++at) {
      RC_ASSERT(end.materials().reactionOf(end[at], end[at + 1]) == nullptr);
      RC_ASSERT(end.materials().reactionOf(end[at], end[at + end.pitch()]) == nullptr);
    }
    RC_ASSERT(skip(end, {}) == end);
  });
}

TEST(Imports, BringAMaterialsReactionsAndWhatThoseNameAndNothingElse) {
  const Level from =
      levelWith("sugar + water = empty + syrup", sugarAndSyrup() + sectionOf("tar", "fixed", '3'));
  const Import taken =
      imported(builtInMaterials(), from.materials(), only(from.materials(), "sugar"));
  EXPECT_EQ(taken.table->named("tar"), nullptr);
  EXPECT_EQ(formatGrid(skip(gridOf("1~", *taken.table), {})), ".2\n");
  EXPECT_EQ(imported(*taken.table, from.materials(), only(from.materials(), "sugar")).table,
            taken.table);
}

TEST(Imports, GiveAnotherNameToADifferentMaterialOfTheSameAndOnlyOnce) {
  const Level into = levelWith("", sugarAndSyrup());
  const Level from = levelWith("sugar + water = empty + syrup", sugarAndSyrup());
  const Import taken =
      imported(into.materials(), from.materials(), only(from.materials(), "sugar"));
  EXPECT_EQ((*taken.table)[taken.numberOf(from.materials().named("sugar")->cell)].name, "sugar-2");
  EXPECT_EQ(formatGrid(skip(gridOf("1~", *taken.table), {})), "1~\n");
  EXPECT_EQ(imported(*taken.table, from.materials(), only(from.materials(), "sugar")).table,
            taken.table);
}

TEST(Imports, TellAMaterialFromOneWithAReactionMoreOrLess) {
  const Level plain = levelWith("", sugarAndSyrup());
  const Level eager = levelWith("sugar + syrup = empty + syrup", sugarAndSyrup());
  const Cell sugar = plain.materials().named("sugar")->cell;
  EXPECT_FALSE(counterpartsIn(plain.materials(), eager.materials()).has(sugar));
  EXPECT_FALSE(counterpartsIn(eager.materials(), plain.materials()).has(sugar));
}

TEST(Imports, BringANewPartnerWithoutASecondOfWhatItReactsWith) {
  const Level into = levelWith("", sectionOf("sugar", "grain", '1'));
  const Level from = levelWith("sugar + syrup = empty + syrup", sugarAndSyrup());
  const Import taken = imported(into.materials(), from.materials(), detail::MaterialSet().set());
  EXPECT_EQ(taken.table->rows().size(), from.materials().rows().size());
  EXPECT_EQ(taken.table->reactions(), from.materials().reactions());
}

/// A version of `own` in which one row has another colour, or one reaction is gone.
OwnMaterials slightlyChanged(OwnMaterials own, Random& random) {
  if (!own.reactions.empty() && random.chance(1, 2)) {
    own.reactions.erase(own.reactions.begin() +
                        random.between(0, static_cast<int>(own.reactions.size()) - 1));
  } else if (!own.rows.empty()) {
    ++own.rows[static_cast<std::size_t>(random.between(0, static_cast<int>(own.rows.size()) - 1))]
          .colour;
  }
  return own;
}

void assertReactAlike(const MaterialTable& from, const Import& taken, Cell cell, Cell partner) {
  const Cell there = taken.numberOf(cell);
  const Reaction* const was = from.reactionOf(cell, partner);
  const Reaction* const is = taken.table->reactionOf(there, taken.numberOf(partner));
  const auto namesBoth = [](const Reaction* reaction) {
    return reaction != nullptr && std::holds_alternative<Cell>(reaction->second);
  };
  // Each level keeps what its other materials do to a whole class.
  if ((was != nullptr && !takesPartIn(cell, *was)) || (is != nullptr && !takesPartIn(there, *is))) {
    RC_ASSERT(namesBoth(was) == namesBoth(is));
    return;
  }
  RC_ASSERT((was == nullptr) == (is == nullptr));
  if (was == nullptr || is == nullptr) return;
  RC_ASSERT(taken.numberOf(was->productsFor(cell).first.loose) ==
            is->productsFor(there).first.loose);
}

TEST(Imports, OfAnotherVersionReactAsTheyDidAndComeOnlyOnce) {
  forSeeds(1000, [](Random& random) {
    auto into = randomMaterials(random);
    const auto all = detail::MaterialSet().set();
    try {
      auto from =
          MaterialTable::with(slightlyChanged(into->own().value_or(OwnMaterials{}), random));
      if (random.chance(1, 2)) std::swap(into, from);
      RC_LOG() << formatMaterialFile(*into) << formatMaterialFile(*from);
      const Import taken = imported(*into, *from, all);
      for (const Material& row : from->own().value_or(OwnMaterials{}).rows) {
        for (const Material& other : from->rows())
          assertReactAlike(*from, taken, row.cell, other.cell);
      }
      RC_ASSERT(imported(*taken.table, *from, all).table == taken.table);
    } catch (const MaterialError& error) {
      RC_ASSERT(!error.loop().empty());
    }
  });
}

TEST(Imports, NeverChangeWhatALevelHas) {
  forSeeds(200, [](Random& random) {
    const auto into = randomMaterials(random);
    const auto from = random.chance(1, 4) ? madeUpMaterials(random) : randomMaterials(random);
    RC_LOG() << formatMaterialFile(*into) << formatMaterialFile(*from);
    detail::MaterialSet had;
    for (const Material& row : into->rows()) had.set(static_cast<std::size_t>(row.cell));
    try {
      const Import taken = imported(*into, *from, detail::MaterialSet().set());
      RC_ASSERT(playAlike(*into, *taken.table, had));
      for (const Material& row : from->rows())
        RC_ASSERT(taken.table->weightOf(taken.numberOf(row.cell)) == from->weightOf(row.cell));
    } catch (const MaterialError& error) {
      RC_ASSERT(!error.loop().empty() ||
                std::string_view(error.what()).find("limit") != std::string_view::npos);
    }
  });
}

TEST(Imports, TablesPlayAlikeUnlessTheyDifferInWhatIsPresent) {
  const Level level = levelWith("sugar + water = empty + syrup", sugarAndSyrup());
  OwnMaterials own = level.materials().own().value_or(OwnMaterials{});
  const auto sugarAndWater = only(level.materials(), "sugar") | only(level.materials(), "water");
  own.rows.front().colour = 1;
  own.rows.front().name = "candy";
  EXPECT_TRUE(playAlike(level.materials(), *MaterialTable::with(own), sugarAndWater));
  own.reactions.clear();
  EXPECT_FALSE(playAlike(level.materials(), *MaterialTable::with(own), sugarAndWater));
  EXPECT_TRUE(
      playAlike(level.materials(), *MaterialTable::with(own), only(level.materials(), "sugar")));
  own.rows.front().burns = true;
  EXPECT_FALSE(
      playAlike(level.materials(), *MaterialTable::with(own), only(level.materials(), "sugar")));
}

}  // namespace
}  // namespace scree
