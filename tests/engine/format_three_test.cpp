// Format 3 is frozen: its files keep their results, and its built-in rows stay as they are.
#include "engine/formats/files.hpp"
#include "tests/engine/frozen.hpp"

namespace scree {
namespace {

constexpr FrozenFolder formatThree{"format-3", 132, 11};

TEST(FormatThree, ItsLevelsEndAsTheyDid) { formatThree.expectLevelsToEndAsTheyDid(); }

TEST(FormatThree, ItsSavesResumeAndEndAsTheyDid) { formatThree.expectSavesToEndAsTheyDid(); }

TEST(FormatThree, ItsBuiltInRowsAreAsTheyWere) {
  EXPECT_EQ(formatBuiltInMaterials(), readFile(formatThree.pathOf("built-in.toml")).text());
}

}  // namespace
}  // namespace scree
