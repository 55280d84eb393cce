// Keeping a level file's comments when it is written anew.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scree::detail {

/// What is said before and after one key, section or move.
struct Comment {
  /// Which line that is. Empty at the end of the file.
  std::string subject;
  std::vector<std::string> before;
  std::string after;
};

/// All but the legend, which is written with each grid.
std::vector<Comment> commentsIn(std::string_view level);

/// Puts each comment back by its line, or if that has gone, before the next that has not.
std::string withComments(std::string_view level, const std::vector<Comment>& comments);

}  // namespace scree::detail
