// A line of progress, shown only on a terminal and only once the work has taken a while.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "engine/world/effort.hpp"

namespace scree::cli {

class Progress {
 public:
  explicit Progress(std::function<std::string()> describe) : describe_(std::move(describe)) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void beat();
  Pulse pulse() {
    return [this] { beat(); };
  }
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;

  std::function<std::string()> describe_;
  Clock::time_point start_ = Clock::now();
  double nextAt_ = 0.5;
  bool shown_ = false;
};

}  // namespace scree::cli
