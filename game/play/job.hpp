// Work on another thread, which stops at its next pulse once nobody wants the result.
#pragma once

#include <atomic>
#include <chrono>
#include <future>

#include "engine/world/motion.hpp"

namespace scree {

/// Thrown by a pulse.
struct Cancelled : std::exception {};

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

template <class Result>
class Job {
 public:
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { cancel(); }

  /// Runs `work(const Pulse&)`, in place of any work under way.
  template <class Work>
  void start(Work work) {
    cancel();
    unwanted_ = false;
    result_ = std::async(std::launch::async, [this, work = std::move(work)] {
      return work(Pulse([this] {
        if (unwanted_) throw Cancelled();
      }));
    });
  }

  /// Waits for the work to notice.
  void cancel() {
    abandon();
    result_ = {};
  }
  /// Does not wait. take() then throws Cancelled, unless the work finished first.
  void abandon() { unwanted_ = true; }

  bool started() const { return result_.valid(); }
  bool ready(int waitMilliseconds = 0) const {
    return started() && result_.wait_for(std::chrono::milliseconds(waitMilliseconds)) ==
                            std::future_status::ready;
  }
  /// Throws what the work threw.
  Result take() { return result_.get(); }

 private:
  std::atomic<bool> unwanted_ = false;
  std::future<Result> result_;
};

}  // namespace scree
