// Running the real scree-cli in a folder of its own.
#pragma once

#include <gmock/gmock.h>

#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/texts.hpp"

namespace scree {

class Cli : public testing::Test {
 protected:
  static constexpr const char* program = SCREE_BINARY_DIR "/scree-cli";

  Outcome cli(std::vector<std::string> arguments, Launch launch = {}) const {
    arguments.insert(arguments.begin(), program);
    launch.folder = folder.path();
    return run(arguments, launch);
  }

  const TempFolder folder;
};

/// Status 0, `text` on standard output, and nothing on standard error.
inline auto prints(const testing::Matcher<const std::string&>& text) {
  return testing::FieldsAre(0, text, "");
}

/// Nothing on standard output, and `message` among what is on standard error.
inline auto failsWith(int status, const std::string& message) {
  return testing::FieldsAre(status, "", testing::HasSubstr(message));
}

}  // namespace scree
