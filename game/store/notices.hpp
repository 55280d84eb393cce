// Short messages for the player.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace scree {

struct Notice {
  enum class Kind : std::uint8_t { News, Skip, Problem };
  Kind kind = Kind::News;
  std::string text;
  double secondsLeft = 0;
};

class Notices {
 public:
  /// News replaces the news before it; problems pile up, and stay long enough to be read.
  void tell(std::string text, Notice::Kind kind = Notice::Kind::News) {
    constexpr std::size_t most = 4;
    const bool problem = kind == Notice::Kind::Problem;
    if (!problem) dropNews();
    std::erase_if(list_, [&](const Notice& old) { return old.text == text; });
    if (list_.size() == most) list_.erase(list_.begin());
    const double seconds = (problem ? 8 : 2.5) + 0.03 * static_cast<double>(text.size());
    list_.push_back({kind, std::move(text), seconds});
  }
  void warn(std::string text) { tell(std::move(text), Notice::Kind::Problem); }

  /// Returns whether any went.
  bool age(double seconds) {
    for (Notice& notice : list_) notice.secondsLeft -= seconds;
    return std::erase_if(list_, [](const Notice& notice) { return notice.secondsLeft <= 0; }) > 0;
  }
  void dropNews() {
    std::erase_if(list_, [](const Notice& notice) { return notice.kind != Notice::Kind::Problem; });
  }
  void clear() { list_.clear(); }
  const std::vector<Notice>& list() const { return list_; }

 private:
  std::vector<Notice> list_;
};

}  // namespace scree
