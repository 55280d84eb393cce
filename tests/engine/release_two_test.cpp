// The levels and saves that release 2 wrote give the results that it computed for them. The
// checksum of their colours is colourChecksum().
#include "tests/engine/frozen.hpp"

namespace scree {
namespace {

constexpr FrozenFolder releaseTwo{"release-2", 65, 10};

TEST(ReleaseTwo, ItsLevelsEndAsTheyDid) { releaseTwo.expectLevelsToEndAsTheyDid(); }

TEST(ReleaseTwo, ItsSavesResumeAndEndAsTheyDid) { releaseTwo.expectSavesToEndAsTheyDid(); }

TEST(ReleaseTwo, TheShippedLevelsEndAsItsCopiesDidButWhereAPipeOverflows) {
  for (const FrozenLevel& frozen : releaseTwo.levels()) {
    SCOPED_TRACE(frozen.name);
    Level level = loadLevel(SCREE_SOURCE_DIR "/assets/levels/" + frozen.name);
    EXPECT_EQ(level.rulesFormat(), 3);
    if (frozen.name == "sandbox/13-fountain.toml") level.grid.setMaterials(builtInMaterials(2));
    // These two are drawn differently: one relied on a raft of new rock, and one has more to
    // topple.
    if (frozen.name != "sandbox/17-machine.toml" && frozen.name != "sandbox/00-thread.toml")
      expectFrozenEnds(level, frozen);
  }
}

}  // namespace
}  // namespace scree
