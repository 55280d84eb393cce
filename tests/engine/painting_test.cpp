// Lists of dyes, and painting a level by where its cells end.
#include <gmock/gmock.h>

#include "engine/formats/packing.hpp"
#include "engine/session/journeys.hpp"
#include "tests/engine/comparing.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/wrecks.hpp"

namespace scree {
namespace {

using testing::HasSubstr;

Level dryOrMixedLevel(Random& random) {
  return random.chance(1, 2) ? randomLevel(random, randomSize(random, 40))
                             : randomMixedLevel(random);
}

/// Each place in a small world has its own.
Dye dyeOfThePlace(Point cell) {
  return static_cast<Dye>(1 + (cell.column.value * 251 + cell.height.value) % 0xFFFF);
}

/// The cells of `end` that were followed, and yet have not the dye of their place.
Count strayCellsIn(const Grid& end, const Journeys& journeys) {
  Count strays = 0;
  for (Index at = end.everything().begin; at < end.everything().end; ++at) {
    const Point cell = end.pointOf(at);
    if (journeys.follows(cell) && end.dye(at) != dyeOfThePlace(cell)) ++strays;
  }
  return strays;
}

Count looseCellsLeftOutOf(const Journeys& journeys) {
  const Grid& end = journeys.ending();
  Count left = 0;
  for (Index at = end.everything().begin; at < end.everything().end; ++at) {
    if ((isGrain(end[at]) || isRigid(end[at])) && !journeys.follows(end.pointOf(at))) ++left;
  }
  return left;
}

std::string dyeDataOf(std::string_view bytes) {
  detail::Packer packer(detail::Packing::Zlib);
  packer.add(bytes);
  return detail::toBase64(packer.finish());
}

TEST(ListedDyes, AreTheSameByTheFastPathsAsByThePlainRules) {
  forSeeds(150, [](Random& random) {
    assertFastEqualsPlain(withListedDyes(random, dryOrMixedLevel(random)), random.chance(1, 2));
  });
}

TEST(ListedDyes, AreNotLostInARepeat) {
  forSeeds(20, [](Random& random) {
    const Level level =
        levelOf("..... ..... ..... ###dd",
                "taps for 2000 1 2 4; 5 5 4 rate 2, fill empty 1 2 3 3, rock 2 900");
    assertFastEqualsPlain(withListedDyes(random, level), true);
  });
}

TEST(ListedDyes, SurviveASaveAndAShareCode) {
  forSeeds(60, [](Random& random) {
    const Level level = withListedDyes(random, dryOrMixedLevel(random));
    RC_LOG() << level;
    const Grid end = skip(level.grid, level.moves);
    const std::string save = formatLevel(Session(level).save());
    for (const Level& back : {parseLevel(save, "save"), decodeShareCode(encodeShareCode(level))})
      RC_ASSERT(sameWithDyes(skip(back.grid, back.moves), end));
  });
}

TEST(ListedDyes, ComeOutTheSameAfterASeekIntoTheirMove) {
  forSeeds(40, [](Random& random) {
    const Level level = withListedDyes(random, dryOrMixedLevel(random));
    RC_LOG() << level;
    Session session(level);
    for (Count move = 0; move < std::ssize(level.moves); ++move) {
      const Count parts = partsOf(level.moves[static_cast<std::size_t>(move)]);
      session.seek({move, std::min<Count>(random.between(0, 9), parts - 1)});
    }
    session.seek(session.end());
    RC_ASSERT(sameWithDyes(session.grid(), skip(level.grid, level.moves)));
  });
}

TEST(ListedDyes, AreReadAsTheManualSays) {
  // Red, blue, red, none; and the fifth grain is past the end of the list.
  const std::string data = dyeDataOf(std::string("\0\x80\xF0\x03\x01\x1F\0\x02\0", 9));
  const Level level = levelOf(".....", "rain 1 5 5 of rock:00ff00@" + data);
  const Grid end = skip(level.grid, level.moves);
  std::vector<std::uint32_t> colours;
  for (int column = 1; column <= 5; ++column)
    colours.push_back(rgbOf(end.dye(end.indexOf(pointAt(column, 1)))));
  EXPECT_THAT(colours, testing::ElementsAre(0xFF0000, 0x0000FF, 0xFF0000, 0x00FF00, 0x00FF00));
}

TEST(ListedDyes, BadDataIsNamedWithItsLine) {
  const auto refusal = [](const std::string& move, int format = 3) {
    return refusalOf([&] {
      parseLevel(
          "format = " + std::to_string(format) + "\nwidth = 3\nheight = 3\nmoves = '" + move + "'",
          "level");
    });
  };
  const std::string good = dyeDataOf(std::string("\0\x1F", 2));
  EXPECT_EQ(refusal("rock 1 of rock@" + good), "accepted");
  for (const std::string& bad :
       {std::string(), std::string("!?"), std::string("é"), good.substr(0, good.size() - 6),
        dyeDataOf("\x01\x1F"), dyeDataOf(std::string(1, '\0')),
        dyeDataOf(std::string("\0\x80\x80\x04", 4))}) {
    EXPECT_THAT(refusal("rock 1 of rock@" + bad),
                testing::AllOf(HasSubstr("level:4"), HasSubstr("the colours are damaged")))
        << bad;
  }
  EXPECT_THAT(refusal("rock 1 of water@" + good), HasSubstr("only a solid"));
  EXPECT_THAT(refusal("rock 1 of rock@" + good, 2), HasSubstr("needs 'format = 3'"));
}

TEST(PaintedLevel, EndsAsThePictureWithTheSameMaterials) {
  forSeeds(150, [](Random& random) {
    const Level level = dryOrMixedLevel(random);
    RC_LOG() << level;
    const Journeys journeys(level);
    const Level painted = decodeShareCode(encodeShareCode(journeys.painted(dyeOfThePlace)));
    const Grid end = skip(painted.grid, painted.moves);
    RC_ASSERT(painted.grid == level.grid);
    RC_ASSERT(end == skip(level.grid, level.moves));
    RC_ASSERT(strayCellsIn(end, journeys) == 0);
  });
}

TEST(PaintedLevel, LeavesOutNothingInADryWorld) {
  forSeeds(60, [](Random& random) {
    const Level level = randomLevel(random, randomSize(random, 40));
    RC_LOG() << level;
    RC_ASSERT(looseCellsLeftOutOf(Journeys(level)) == 0);
  });
}

TEST(PaintedLevel, KeepsItsColoursWhereThePictureHasNone) {
  forSeeds(60, [](Random& random) {
    const Level level = withListedDyes(random, dryOrMixedLevel(random));
    RC_LOG() << level;
    const auto oddRows = [](Point cell) {
      return cell.height.value % 2 == 1 ? dyeOfThePlace(cell) : Dye::None;
    };
    const Level painted = Journeys(level).painted(oddRows);
    const Grid before = skip(level.grid, level.moves);
    const Grid after = skip(painted.grid, painted.moves);
    for (Index at = after.everything().begin; at < after.everything().end; ++at)
      RC_ASSERT(after.dye(at) == before.dye(at) || oddRows(after.pointOf(at)) != Dye::None);
  });
}

TEST(PaintedLevel, FollowsPiecesThatTumbleAndShatter) {
  forSeeds(15, [](Random& random) {
    const Journeys journeys(randomDemolition(random, random.chance(1, 3)));
    RC_LOG() << journeys.level();
    const Level painted = journeys.painted(dyeOfThePlace);
    const Grid end = skip(painted.grid, painted.moves);
    RC_ASSERT(end == journeys.ending());
    RC_ASSERT(looseCellsLeftOutOf(journeys) == 0);
    RC_ASSERT(strayCellsIn(end, journeys) == 0);
  });
}

TEST(PaintedLevel, TellsApartMoreGrainsThanThereAreDyes) {
  Level level;
  level.grid = Grid({300, 300});
  level.moves = movesOf("rain 1 300 40000, taps 100 200 300 rate 500", level.grid);
  const Journeys journeys(level);
  const Level painted = journeys.painted(dyeOfThePlace);
  const Grid end = skip(painted.grid, painted.moves);
  EXPECT_GT(end.count(Cell::Rock), 0xFFFF);
  EXPECT_EQ(looseCellsLeftOutOf(journeys), 0);
  EXPECT_EQ(strayCellsIn(end, journeys), 0);
}

TEST(PaintedLevel, OfASaveHasItsOwnMovesPaintedToo) {
  Level level = levelOf("... ...", "rock 1, rock 3");
  level.bookmark = {{level.moves.front()}, {2, 0}, {2, 0}};
  const Level painted = Journeys(level).painted(dyeOfThePlace);
  EXPECT_NE(painted.moves.front(), level.moves.front());
  EXPECT_TRUE(painted.opening() == std::vector{painted.moves.front()});
}

}  // namespace
}  // namespace scree
