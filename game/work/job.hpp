// The one way to do long work: on a worker, which calls a Pulse often so that it can be cancelled.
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

/// A pulse for work that must not be cancelled.
// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): it is made before any worker starts.
inline const Pulse steadyPulse = platform::breathe;

/// A function that calls `pulse`, and returns whether `seconds` have passed since it was made.
inline std::function<bool()> deadline(double seconds, const Pulse& pulse) {
  return [&pulse, seconds, watch = Stopwatch()] {
    pulse();
    return watch.seconds() > seconds;
  };
}

/// Runs on the frames, after some work on a worker.
using FollowUp = std::function<void()>;

/// For a progress bar.
struct WorkProgress {
  const char* doing;
  double seconds;
  /// From 0 to 1, if that is known.
  std::optional<float> done;
};

/// The part of a Job that is the same for every type of result.
class JobBase {
 public:
  JobBase() = default;
  JobBase(const JobBase&) = delete;
  JobBase& operator=(const JobBase&) = delete;
  ~JobBase() { cancel(); }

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

 protected:
  using Untyped = std::shared_ptr<void>;

  void launch(std::function<Untyped(const Pulse&)> work) {
    drop();
    const auto shared = std::make_shared<Shared>();
    worker_.emplace([shared, work = std::move(work)] {
      try {
        shared->result = work([&unwanted = shared->unwanted] {
          platform::breathe();
          if (unwanted) throw Cancelled();
        });
      } catch (...) {
        shared->error = std::current_exception();
      }
    });
    shared_ = shared;
  }
  Untyped collect() {
    const std::shared_ptr<Shared> shared = shared_;
    drop();
    if (!shared->result) std::rethrow_exception(shared->error);
    return shared->result;
  }

 private:
  struct Shared {
    std::atomic<bool> unwanted = false;
    Untyped result;
    std::exception_ptr error;
  };

  std::shared_ptr<Shared> shared_;
  std::optional<platform::Worker> worker_;
};

/// Nothing here waits unless it is asked to. Work may outlive its Job, so it must own all it uses.
template <class Result>
class Job : public JobBase {
 public:
  /// Runs `work(const Pulse&)`, in place of any work under way.
  template <class Work>
  void start(Work work) {
    launch([work = std::move(work)](const Pulse& pulse) mutable -> Untyped {
      return std::make_shared<Result>(work(pulse));
    });
  }
  /// Once it is ready. Throws what the work threw.
  Result take() { return std::move(*static_cast<Result*>(collect().get())); }
};

/// Runs `work(const Pulse&)`, which may be stuck in a library or on a disk for a while, so that
/// `pulse` can still cancel it at once. It is then left to end by itself.
template <class Work>
auto runAbandonably(const Pulse& pulse, Work work) {
  Job<std::invoke_result_t<Work, const Pulse&>> job;
  job.start(std::move(work));
  while (!job.ready(0.005)) pulse();
  return job.take();
}

}  // namespace scree
