// No test's work may run on into the next, or past the end of the program.
#include <gmock/gmock.h>

#include "engine/platform/host.hpp"

namespace {

class AwaitingWorkers : public testing::EmptyTestEventListener {
  void OnTestEnd(const testing::TestInfo& /*test*/) override { scree::platform::awaitWorkers(); }
};

}  // namespace

int main(int argumentCount, char** arguments) {
  testing::InitGoogleMock(&argumentCount, arguments);
  testing::UnitTest::GetInstance()->listeners().Append(new AwaitingWorkers);
  return RUN_ALL_TESTS();
}
