// The state machine of play, and the rule that a gesture ends before anything else is done.
#include <gtest/gtest.h>

#include "tests/game/live_table.hpp"

namespace scree {
namespace {

PlayState stateWith(Clock clock, GestureState gesture) {
  PlayState state;
  if (gesture == GestureState::StrokeOrSticks) state.on(PlayEvent::BeginStrokeOrSticks);
  if (gesture == GestureState::FloatingSelection) state.on(PlayEvent::LiftSelection);
  state.on(eventThatRestores(clock));
  return state;
}

TEST(PlayState, FollowsItsTableFromEveryState) {
  using enum Clock;
  using enum PlayEvent;
  constexpr GestureState none = GestureState::None;
  constexpr GestureState stroke = GestureState::StrokeOrSticks;
  constexpr GestureState floating = GestureState::FloatingSelection;
  // What each state in the first row becomes.
  struct Row {
    PlayEvent event;
    std::array<Clock, 3> clocks;
    std::array<GestureState, 3> gestures;
  };
  const Row from{{}, {Playing, Paused, Waiting}, {none, stroke, floating}};
  const std::array<Row, 10> table{{
      {Play, {Playing, Playing, Playing}, from.gestures},
      {Pause, {Paused, Paused, Paused}, from.gestures},
      {Paint, {Playing, Paused, Playing}, from.gestures},
      {Jump, {Waiting, Waiting, Waiting}, from.gestures},
      {Interrupt, {Waiting, Paused, Waiting}, from.gestures},
      {Open, {Waiting, Waiting, Waiting}, {none, none, none}},
      {BeginStrokeOrSticks, from.clocks, {stroke, stroke, floating}},
      {EndStrokeOrSticks, from.clocks, {none, none, floating}},
      {LiftSelection, {Paused, Paused, Paused}, {floating, floating, floating}},
      {DropSelection, from.clocks, {none, stroke, none}},
  }};
  for (const Row& row : table) {
    for (std::size_t both = 0; both < 9; ++both) {
      PlayState state = stateWith(from.clocks[both / 3], from.gestures[both % 3]);
      state.on(row.event);
      EXPECT_EQ(std::pair(state.clock(), state.gesture()),
                std::pair(row.clocks[both / 3], row.gestures[both % 3]))
          << "event " << static_cast<int>(row.event) << ", from state " << both;
    }
  }
}

TEST(PlayState, EveryPartButTheLiveOneFindsTheStrokeAndTheSticksAmongTheMoves) {
  const std::array<void (*)(Playthrough&), 4> ways{
      [](Playthrough& play) { play.turns(); }, [](Playthrough& play) { play.editor(); },
      [](Playthrough& play) { play.selection(); }, [](Playthrough& play) { play.history(); }};
  for (const auto way : ways) {
    LiveTable table(levelOf("..... ..... ..*.."));
    table.draw({Cell::Wall, 1}, {pointAt(1, 3)});
    table.throwStick(Side::Left, 1);
    ASSERT_TRUE(table.state().gestureUnderWay);
    ASSERT_TRUE(table.session().moves().empty());
    table.run(way);
    EXPECT_EQ(table.session().grid(), gridOf("#.... ..... ....."));
  }
}

TEST(PlayState, PaintStartsAClockThatWaitsButNotOneThatThePlayerPaused) {
  for (const bool byThePlayer : {false, true}) {
    LiveTable table(levelOf("... ... ...", "rock 1 3"));
    table.watchToTheEnd();
    table.run([](Playthrough& play) { play.history().seek({{0, 0}}); });
    if (byThePlayer) table.pause();
    ASSERT_TRUE(table.state().paused);
    table.stroke({Cell::Wall, 1}, {pointAt(3, 3)});
    EXPECT_EQ(table.state().paused, byThePlayer);
  }
}

}  // namespace
}  // namespace scree
