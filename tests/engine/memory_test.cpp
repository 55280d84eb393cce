// Undo keeps to its memory.
#include <gtest/gtest.h>

#include "tests/support/process.hpp"
#include "tests/support/worlds.hpp"

namespace scree {
namespace {

/// Runs `work` in a child that has `mebibytes` of address space.
Outcome within(std::size_t mebibytes, const std::function<void()>& work) {
  return Process::forked(work, {.prepare = [=] { limitMemory(mebibytes << 20); }}).wait();
}

TEST(Undo, KeepsNoGridForAChangeOfWordsOrAnOpeningOfABlankWorld) {
  const Outcome outcome = within(250, [] {
    Level blank;
    blank.grid = Grid({4096, 4096});
    Session session(blank);
    for (int change = 0; change < 30; ++change) {
      session.revise(std::to_string(change), "", std::nullopt);
      if (change % 2 == 0) session.open(blank);
    }
  });
  EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST(Undo, KeepsEachStrokeOfAnEditOnce) {
  const Outcome outcome = within(100, [] {
    Session session(levelOf(". ."));
    const Shape stroke{Cell::Wall, Stroke{1, std::vector(500, pointAt(1, 1))}};
    for (int strokes = 0; strokes < 300; ++strokes) session.play(session.edit(stroke), nullptr);
    while (session.canUndo()) session.undo();
  });
  EXPECT_EQ(outcome.status, 0) << outcome;
}

}  // namespace
}  // namespace scree
