#include "game/cli/progress.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "engine/platform/system.hpp"

namespace scree::cli {
namespace {

constexpr const char* clearLine = "\r\x1b[K";

}  // namespace

Progress::~Progress() {
  if (shown_) static_cast<void>(std::fputs(clearLine, stderr));
}

void Progress::beat() {
  const double now = seconds();
  if (now < nextAt_) return;
  nextAt_ = now + 0.1;
  if (!platform::standardErrorIsATerminal()) return;
  shown_ = true;
  static_cast<void>(
      std::fputs(fmt::format("{}{} ({:.1f} s)", clearLine, describe_(), now).c_str(), stderr));
}

}  // namespace scree::cli
