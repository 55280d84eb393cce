// Seeded storms of acts at random moments of a moving world, at several frame rates.
#include <gtest/gtest.h>

#include "engine/formats/level_file.hpp"
#include "engine/rules/rules.hpp"
#include "engine/world/material.hpp"
#include "game/playback/seeking/replay.hpp"
#include "tests/game/live_table.hpp"
#include "tests/support/property.hpp"

namespace scree {
namespace {

std::vector<Count> census(const Grid& grid) {
  std::vector<Count> counts;
  counts.reserve(grid.materials().rows().size());
  for (const Material& material : grid.materials().rows())
    counts.push_back(grid.count(material.cell));
  return counts;
}

class LiveStorm {
 public:
  LiveStorm(Random& random, const Level& level, bool sources)
      : table(level),
        random_(random),
        size_(level.grid.size()),
        sources_(sources),
        frameSeconds_(
            1.0 / std::array{12, 30, 60, 144}.at(static_cast<std::size_t>(random.between(0, 3)))) {
    frames();
  }

  void act() {
    const int choice = random_.between(0, 19);
    if (choice < 7) {
      stroke();
    } else if (choice < 11) {
      table.throwStick(random_.chance(1, 2) ? Side::Left : Side::Right,
                       randomPoint(random_, size_).height.value);
      catchUp();
    } else if (choice < 13) {
      const AnyShape shape = randomShape(random_, size_);
      table.run([&](Playthrough& play) { play.live().paint(shape); });
    } else if (choice < 14) {
      table.pause(random_.chance(1, 2));
    } else if (choice < 16) {
      random_.chance(2, 3) ? table.undo() : table.redo();
    } else if (choice < 17) {
      const Moment moment = table.state().timeline->momentAt(random_.between(0, 1000) / 1000.0);
      table.run([&](Playthrough& play) { play.history().seek(moment); });
    } else if (sources_) {
      const Taps taps = randomTaps(random_, size_);
      table.run([&](Playthrough& play) { play.live().changeTaps([&](Taps& all) { all = taps; }); });
    }
    frames();
  }

  LiveTable table;

 private:
  /// With no source, the picture holds what the engine does whenever no hand is in it.
  void expectConserved() const {
    const Grid picture = table.picture();
    const Session& session = table.session();
    const bool replaysAHand =
        std::get_if<Catch>(session.timeline().moveAt(session.position())) != nullptr;
    if (!sources_ && !replaysAHand) RC_ASSERT(census(picture) == census(session.grid()));
  }

  void catchUp() {
    while (table.state().gestureUnderWay) table.frame(frameSeconds_);
  }

  void frames() {
    for (int frames = random_.between(0, 12); frames > 0; --frames) {
      expectConserved();
      table.frame(frameSeconds_);
    }
  }

  /// Nothing else changes, but that grains from under it may be pushed into empty cells.
  void expectPainted(Grid expected, const Shape& shape) const {
    const Grid picture = table.picture();
    const std::vector<Count> before = census(expected);
    for (const Span span : spansOf(shape, expected)) expected.fill(span, shape.material);
    for (Index at = picture.everything().begin; at < picture.everything().end; ++at) {
      const bool pushed =
          shape.material != Cell::Empty && expected[at] == Cell::Empty && isGrain(picture[at]);
      RC_ASSERT(pushed || picture[at] == expected[at]);
    }
    const std::vector<Material>& materials = picture.materials().rows();
    for (std::size_t number = 0; number < materials.size(); ++number) {
      if (isGrain(materials[number].cell)) RC_ASSERT(census(picture)[number] <= before[number]);
    }
  }

  void stroke() {
    const Brush brush{randomMaterial(random_), random_.between(1, 4)};
    std::vector<Point> points{randomPoint(random_, size_)};
    for (int legs = random_.between(1, 3); legs > 0; --legs) {
      points = {points.back(), randomPoint(random_, size_)};
      const Grid unpainted = table.picture();
      table.draw(brush, points);
      // A brush of grains leaves alone those that move, of any kind.
      if (!isGrain(brush.material))
        expectPainted(unpainted, std::get<Shape>(shapeOf(brush, points)));
      for (int frames = random_.between(0, 5); frames > 0; --frames) {
        const std::vector<Count> before = census(table.picture());
        table.frame(frameSeconds_);
        if (!sources_ && !isGrain(brush.material)) RC_ASSERT(census(table.picture()) == before);
      }
    }
    const Grid left = table.picture();
    table.endStroke();
    if (!sources_) RC_ASSERT(table.picture() == left);
    expectConserved();
  }

  Random& random_;
  Size size_;
  bool sources_;
  double frameSeconds_;
};

void expectTheSameWhenSavedAndReplayed(LiveTable& table) {
  table.watchToTheEnd();

  const Level saved = parseLevel(formatLevel(table.session().save()), "saved.toml");
  RC_LOG() << saved;
  RC_ASSERT(table.picture() == rules::play(saved.grid, saved.moves));
  Session reopened(saved);
  Replay replay(reopened);
  while (!replay.finished()) replay.advance(0.1);
  RC_ASSERT(replay.stage().resting == table.picture());
}

void weather(Random& random, bool sources) {
  Level level = randomLevel(random);
  // These checks need every piece to be on cells.
  level.grid.setMaterials(weightless());
  std::erase_if(level.moves,
                [](const Move& move) { return std::holds_alternative<NewRules>(move); });
  if (!sources) level.moves.clear();
  RC_LOG() << level;
  LiveStorm storm(random, level, sources);
  for (int acts = 0; acts < 25; ++acts) storm.act();
  expectTheSameWhenSavedAndReplayed(storm.table);
}

TEST(LiveStorm, ConservesCellsAndReplaysUnderThePlainRules) {
  forSeeds(150, [](Random& random) { weather(random, false); });
}

TEST(LiveStorm, ReplaysUnderThePlainRulesWithTapsAndPours) {
  forSeeds(150, [](Random& random) { weather(random, true); });
}

void actAmongLiquids(Random& random, LiveTable& table, const Palette& palette) {
  const Size size = table.session().grid().size();
  const Move move = randomMove(random, size, palette);
  if (const auto* const stick = std::get_if<Stick>(&move)) {
    table.run([&](Playthrough& play) { play.live().throwStick(*stick); });
  } else if (const Taps* const taps = tapsOf(&move)) {
    table.run([&](Playthrough& play) { play.live().changeTaps([&](Taps& all) { all = *taps; }); });
  } else if (random.chance(1, 5)) {
    const Moment moment = table.state().timeline->momentAt(random.between(0, 1000) / 1000.0);
    table.run([&](Playthrough& play) {
      random.chance(1, 2) ? play.history().seek(moment) : play.history().undo();
    });
  } else {
    const bool fire = random.chance(1, 6);
    table.draw(
        {fire ? Cell::Empty : randomMaterial(random, palette), random.between(1, 4), 0, fire},
        {randomPoint(random, size), randomPoint(random, size)});
    table.watchFor(random.between(0, 10) / 30.0);
    table.endStroke();
  }
}

TEST(LiveStorm, ReplaysUnderThePlainRulesWithLiquidsAndFire) {
  forSeeds(80, [](Random& random) {
    const Palette palette = Palette::mixed(random);
    Level level;
    level.grid = randomGrid(random, {random.between(1, 24), random.between(1, 24)}, palette);
    RC_LOG() << level;
    LiveTable table(level);
    for (int acts = 0; acts < 12; ++acts) {
      table.watchFor(random.between(0, 20) / 30.0);
      actAmongLiquids(random, table, palette);
    }
    expectTheSameWhenSavedAndReplayed(table);
  });
}

}  // namespace
}  // namespace scree
