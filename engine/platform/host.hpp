// What the game asks of the operating system: background work, a main loop, folders and fonts.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace scree::platform {

/// Work with a stack of its own: a thread, or in a browser a fibre that runs between frames. It
/// goes on to its end even if this object is destroyed.
class Worker {
 public:
  /// `work` must not throw. Throws std::bad_alloc if it cannot be started.
  explicit Worker(std::function<void()> work);

  /// Lets the work go on for up to `seconds`, and returns whether it is over.
  bool finishesWithin(double seconds) const;

  struct State;

 private:
  std::shared_ptr<State> state_;
};

/// Work must call this often, though never in a `catch` block or a destructor. In a browser, this
/// is where it yields so that a frame can be drawn.
void breathe();

/// Returns once all work is over, and no thread is kept for more.
void awaitWorkers();

/// Calls `turn` until it returns false, and in between `rest`, which may sleep. A browser keeps the
/// pace itself, and there this returns at once: so `turn` must own what it uses.
void runLoop(const std::function<bool()>& turn, const std::function<void()>& rest);

/// From the first call on, a request to end, such as a hang-up, is only noted. Returns whether one
/// has come.
bool askedToEnd();

/// Where this user's data for Scree belongs. It may not exist yet.
std::filesystem::path dataFolder();

/// What SDL cannot read of a desktop's clipboard: a picture's file, or under X11 a long text. Empty
/// if there is none, or more than `most` bytes. It waits for another program, so it is for a
/// worker.
std::string clipboardBytes(std::size_t most);

struct FontFile {
  std::filesystem::path path;
  /// Among the fonts that the file holds.
  int number = 0;
};

/// The installed font that is most likely to have `letter`.
std::optional<FontFile> fontWith(char32_t letter);

}  // namespace scree::platform
