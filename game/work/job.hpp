// The one way to do long work: on a worker, from which a pulse can call it off.
#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <utility>

#include "engine/platform/host.hpp"
#include "engine/world/effort.hpp"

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

/// A pulse for work that must not be called off.
// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): it is made before any worker starts.
inline const Pulse steadyPulse = platform::breathe;

/// Nothing here waits unless it is asked to. Work may outlive its Job, so it must own all it uses.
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
    drop();
    const auto shared = std::make_shared<Shared>();
    worker_.emplace([shared, work = std::move(work)]() mutable {
      try {
        shared->result.emplace(work(Pulse([&unwanted = shared->unwanted] {
          platform::breathe();
          if (unwanted) throw Cancelled();
        })));
      } catch (...) {
        shared->error = std::current_exception();
      }
    });
    shared_ = shared;
  }

  /// take() then throws Cancelled, unless the work finishes first.
  void cancel() {
    if (shared_) shared_->unwanted = true;
  }
  /// Cancels, and forgets the work.
  void drop() {
    cancel();
    shared_.reset();
    worker_.reset();
  }

  bool started() const { return worker_.has_value(); }
  bool ready(double waitSeconds = 0) const {
    return worker_ && worker_->finishesWithin(waitSeconds);
  }
  /// Once it is ready. Throws what the work threw.
  Result take() {
    const std::shared_ptr<Shared> shared = shared_;
    drop();
    if (!shared->result) std::rethrow_exception(shared->error);
    return std::move(*shared->result);
  }

 private:
  struct Shared {
    std::atomic<bool> unwanted = false;
    std::optional<Result> result;
    std::exception_ptr error;
  };

  std::shared_ptr<Shared> shared_;
  std::optional<platform::Worker> worker_;
};

/// Runs `work(const Pulse&)`, which may be stuck in a library or on a disk for a while, so that
/// `pulse` can still call it off at once. It is then left to end by itself.
template <class Work>
auto runAbandonably(const Pulse& pulse, Work work) {
  Job<std::invoke_result_t<Work, const Pulse&>> job;
  job.start(std::move(work));
  while (!job.ready(0.005)) pulse();
  return job.take();
}

}  // namespace scree
