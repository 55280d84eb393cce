// Short messages for the player.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace scree {

inline constexpr const char* outOfMemory = "There is not enough memory for that";

/// For the end of a message, after a colon.
inline const char* causeOf(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

struct Notice {
  enum class Kind : std::uint8_t {
    News,
    Skip,
    /// Something that the player must not miss, though nothing failed.
    Warning,
    Problem
  };
  /// A button beside it.
  enum class Offer : std::uint8_t { Nothing, LevelFile, ReplayFile };

  Kind kind = Kind::News;
  std::string text;
  /// What a problem is about.
  std::string topic;
  double secondsLeft = 0;
  Offer offer = Offer::Nothing;

  bool lasts() const { return kind == Kind::Warning || kind == Kind::Problem; }
};

/// Work on another thread has a list of its own, which is added to the game's by absorb().
class Notices {
 public:
  /// News replaces the news before it. Warnings and problems pile up, and stay for longer.
  void tell(std::string text, Notice::Kind kind = Notice::Kind::News) {
    add({kind, std::move(text), {}});
  }
  void fail(std::string text, std::string topic = {}) {
    add({Notice::Kind::Problem, std::move(text), std::move(topic)});
  }
  void warn(std::string text, Notice::Offer offer) {
    add({Notice::Kind::Warning, std::move(text), {}, 0, offer});
  }
  void dropOffers() {
    std::erase_if(list_, [](const Notice& old) { return old.offer != Notice::Offer::Nothing; });
  }
  /// Runs `work`, and tells of any exception from it.
  template <class Work>
  void reportFailureOf(const Work& work, const std::string& topic = {}) {
    try {
      work();
    } catch (const std::bad_alloc&) {
      fail(outOfMemory, topic);
    } catch (const std::exception& error) {
      fail(error.what(), topic);
    }
  }
  /// Removes the problems about `topic`, which has since succeeded.
  void resolve(const std::string& topic) {
    resolved_.insert(topic);
    std::erase_if(list_, [&](const Notice& notice) { return notice.topic == topic; });
  }
  void dropNews() {
    newsDropped_ = true;
    std::erase_if(list_, [](const Notice& notice) { return !notice.lasts(); });
  }

  void absorb(const Notices& later) {
    if (later.newsDropped_) dropNews();
    for (const std::string& topic : later.resolved_) resolve(topic);
    for (const Notice& notice : later.list_) add(notice);
  }

  /// Removes those that have been shown for long enough, and returns whether there were any.
  bool age(double seconds) {
    for (Notice& notice : list_) notice.secondsLeft -= seconds;
    return std::erase_if(list_, [](const Notice& notice) { return notice.secondsLeft <= 0; }) > 0;
  }
  void clear() { list_.clear(); }
  const std::vector<Notice>& list() const { return list_; }
  /// Rises with each notice.
  int told() const { return told_; }

 private:
  void add(Notice notice) {
    constexpr std::size_t most = 4;
    if (!notice.lasts()) dropNews();
    std::erase_if(list_, [&](const Notice& old) { return old.text == notice.text; });
    if (list_.size() == most) list_.erase(list_.begin());
    notice.secondsLeft =
        (notice.lasts() ? 8 : 2.5) + 0.03 * static_cast<double>(notice.text.size());
    list_.push_back(std::move(notice));
    ++told_;
  }

  std::vector<Notice> list_;
  std::set<std::string> resolved_;
  bool newsDropped_ = false;
  int told_ = 0;
};

}  // namespace scree
