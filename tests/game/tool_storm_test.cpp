// A seeded storm of every tool, at any moment of play or of a replay, and with reloads between.
#include "engine/rules/rules.hpp"
#include "tests/game/table.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/property.hpp"

namespace scree {
namespace {

class ToolStorm {
 public:
  ToolStorm(Random& random, const Level& level)
      : random_(random), inAFile_(level.materials().own().has_value()) {
    table_.emplace(data_, data_.write("level.toml", formatLevel(inAFile_ ? level : Level{})));
    if (!inAFile_) table_->play([&](Playthrough& play) { play.history().open(level); });
  }

  void strike() {
    const int choice = random_.between(0, 19);
    if (choice < 11) {
      useATool();
    } else if (choice < 16) {
      using enum Action;
      run(oneOf(std::array{Pause, Pause, Undo, Undo, Redo, Skip, Restart, Edit, TurnOver, Step,
                           SelectAll, Mirror, Action::Turn, Erase, Cut, Paste, Back, Clear}));
    } else if (choice < 18) {
      RC_LOG() << "replay\n";
      table_->game.seek(table_->state().timeline->momentAt(random_.between(0, 1000) / 1000.0));
      table_->play([](Playthrough& play) { play.setPaused(false); });
    } else if (inAFile_) {
      reload();
    }
    frames();
    for (const Notice& notice : table_->workspace.notices.list()) {
      if (notice.kind == Notice::Kind::Problem &&
          notice.text.find("clipboard") == std::string::npos &&
          (inAFile_ || notice.text.find("a file can hold only") == std::string::npos))
        RC_FAIL(notice.text);
    }
  }

  void expectThePlainRulesEnd() {
    table_->run(Action::Back);
    table_->run(Action::Skip);
    Level saved = table_->state().save({});
    if (inAFile_) saved = parseLevel(formatLevel(saved), "saved.toml");
    RC_LOG() << saved;
    RC_ASSERT(table_->shown() == rules::play(saved.grid, saved.moves));
  }

 private:
  template <class List>
  const typename List::value_type& oneOf(const List& list) {
    return list[static_cast<std::size_t>(random_.between(0, static_cast<int>(list.size()) - 1))];
  }
  void run(Action action) {
    RC_LOG() << commandFor(action).id << '\n';
    table_->run(action);
  }
  void frames() {
    for (int frames = random_.between(0, 6); frames > 0; --frames) table_->tick(1.0 / 30);
  }

  void useATool() {
    Toolbox& toolbox = table_->toolbox;
    toolbox.choose(random_.chance(1, 3) ? toolOf(oneOf(std::array{
                                              ToolKind::Stick, ToolKind::Blast, ToolKind::Pour,
                                              ToolKind::Tap, ToolKind::Select, ToolKind::Select}))
                                        : oneOf(toolbox.tools()));
    toolbox.form = static_cast<BrushForm>(random_.between(0, brushForms - 1));
    toolbox.stickKind = static_cast<StickKind>(random_.between(0, stickKinds - 1));
    toolbox.behind = random_.chance(1, 5);
    toolbox.walls = random_.chance(1, 5) ? Walls::Covered : Walls::Spared;
    toolbox.brushSize = random_.between(1, 4);
    toolbox.tapCount = random_.between(1, 60);
    RC_LOG() << toolbox.tool().label << ' ' << static_cast<int>(toolbox.form) << '\n';
    const auto point = [&] {
      toolbox.pointTo(
          randomPoint(random_, table_->state().size()).moved(random_.between(-2, 2), 0));
    };
    point();
    toolbox.press({random_.chance(1, 6), random_.chance(1, 8)});
    for (int legs = random_.between(0, 2); legs > 0; --legs) {
      frames();
      point();
    }
    random_.chance(1, 10) ? toolbox.callOff() : toolbox.release();
    table_->tick(0);
  }

  void reload() {
    RC_LOG() << "reload\n";
    table_->play([](Playthrough& play) { play.live().finish(); });
    const Level left = table_->state().save({});
    table_->quit();
    table_.emplace(data_);
    const Level back = table_->state().save({});
    RC_ASSERT(back.grid == left.grid);
    RC_ASSERT(back.moves == left.moves);
    RC_ASSERT(back.puzzle == left.puzzle);
    RC_ASSERT(back.bookmark->position == left.bookmark->position);
    RC_ASSERT(back.bookmark->view.editing == left.bookmark->view.editing);
  }

  Random& random_;
  /// No file holds a table of other numbers, so such a level cannot be saved or reloaded.
  bool inAFile_;
  TempFolder data_;
  std::optional<Table> table_;
};

TEST(ToolStorm, NoActFailsAndEveryReloadBringsBackTheSameMoves) {
  forSeeds(30, [](Random& random) {
    const Level level = random.chance(1, 2)
                            ? randomMixedLevel(random)
                            : randomLevel(random, {random.between(4, 30), random.between(4, 30)});
    RC_LOG() << level;
    ToolStorm storm(random, level);
    for (int acts = 0; acts < 30; ++acts) storm.strike();
    storm.expectThePlainRulesEnd();
  });
}

TEST(ToolStorm, NoActFailsAmongRenumberedOrMadeUpMaterials) {
  forSeeds(30, [](Random& random) {
    const Level level = random.chance(1, 2)
                            ? translated(randomMixedLevel(random), *renumberedMaterials(random))
                            : randomMixedLevel(random, Palette::madeUp(random));
    ToolStorm storm(random, level);
    for (int acts = 0; acts < 30; ++acts) storm.strike();
    storm.expectThePlainRulesEnd();
  });
}

}  // namespace
}  // namespace scree
