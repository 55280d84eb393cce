#include "engine/formats/comments.hpp"

#include <map>
#include <utility>

#include "engine/formats/text.hpp"

namespace scree::detail {
namespace {

struct ScannedLine {
  /// Empty for a line that has no place for a comment before it, or nothing but a comment.
  std::string subject;
  std::string_view comment;
  bool takesOneAfter = false;
};

/// Goes through a level's lines, minding its strings: in a grid, '#' is a wall.
class LineScanner {
 public:
  ScannedLine scan(std::string_view line) {
    const bool inAString = !quotes_.empty();
    const bool inMoves = inAString && holdsMoves();
    if (!inAString) key_ = trimmed(line.substr(0, line.find_first_of("=#")));
    ScannedLine found;
    for (std::size_t at = 0; at < line.size(); ++at) {
      const std::string_view rest = line.substr(at);
      if (rest[0] == '#' && (quotes_.empty() || holdsMoves())) {
        const std::string_view comment =
            quotes_.empty() ? rest : rest.substr(0, rest.find(quotes_));
        found.comment = trimmed(comment);
        at += comment.size() - 1;
      } else if (quotes_.empty() && (rest[0] == '\'' || rest[0] == '"')) {
        quotes_ = rest.substr(0, rest.starts_with(std::string(3, rest[0])) ? 3 : 1);
        at += quotes_.size() - 1;
      } else if (quotes_.starts_with('"') && rest[0] == '\\') {
        ++at;
      } else if (!quotes_.empty() && rest.starts_with(quotes_)) {
        at += std::exchange(quotes_, {}).size() - 1;
      }
    }
    if (quotes_.size() == 1) quotes_ = {};
    found.takesOneAfter = quotes_.empty() || inMoves;

    std::string words;
    std::string_view move = inMoves ? line.substr(0, line.find_first_of("#'\"")) : "";
    while (!trimmed(move).empty()) words += ' ' + lowerCase(takeWord(move));
    if (inAString ? words.empty() : key_.empty()) return found;
    const std::string name = std::string(key_) + words;
    found.subject = name + ' ' + std::to_string(++seen_[name]);
    return found;
  }

 private:
  bool holdsMoves() const { return key_ == "moves" || key_ == "solution" || key_ == "opening"; }

  std::string_view key_;
  std::string_view quotes_;
  std::map<std::string, int> seen_;
};

/// Breaks up triple quotes, since a comment may end up among the moves and would end their string.
std::string harmless(std::string_view comment) {
  std::string text(comment);
  for (std::size_t at = 0; (at = text.find("'''", at)) != std::string::npos;)
    text.insert(at + 2, " ");
  return text;
}

}  // namespace

std::vector<Comment> commentsIn(std::string_view level) {
  LineScanner scanner;
  std::vector<Comment> comments(1);
  bool any = false;
  for (level = withoutByteOrderMark(level); !level.empty();) {
    const ScannedLine line = scanner.scan(takeUntil(level, '\n'));
    const bool legend =
        line.comment.starts_with("# . empty") && line.comment.ends_with("top row first");
    const std::string comment = legend ? "" : harmless(line.comment);
    any = any || !comment.empty();
    if (line.subject.empty()) {
      if (!comment.empty()) comments.back().before.push_back(comment);
      continue;
    }
    comments.back().subject = line.subject;
    comments.back().after = comment;
    comments.emplace_back();
  }
  return any ? comments : std::vector<Comment>();
}

std::string withComments(std::string_view level, const std::vector<Comment>& comments) {
  std::vector<std::pair<std::string_view, ScannedLine>> lines;
  std::map<std::string, std::size_t> places;
  for (LineScanner scanner; !level.empty();) {
    const std::string_view text = takeUntil(level, '\n');
    lines.emplace_back(text, scanner.scan(text));
    places[lines.back().second.subject] = lines.size() - 1;
  }
  places[""] = lines.size();

  std::map<std::size_t, Comment> placed;
  std::vector<std::string> homeless;
  for (const Comment& comment : comments) {
    homeless.insert(homeless.end(), comment.before.begin(), comment.before.end());
    const auto place = places.find(comment.subject);
    const bool staysAfter = place != places.end() && place->second < lines.size() &&
                            lines[place->second].second.takesOneAfter;
    if (!staysAfter && !comment.after.empty()) homeless.push_back(comment.after);
    if (place != places.end())
      placed[place->second] = {{}, std::exchange(homeless, {}), staysAfter ? comment.after : ""};
  }

  std::string text;
  for (std::size_t number = 0; number <= lines.size(); ++number) {
    const auto found = placed.find(number);
    const Comment comment = found != placed.end() ? found->second : Comment{};
    for (const std::string& line : comment.before) text += line + '\n';
    if (number == lines.size()) break;
    text.append(lines[number].first).append(comment.after.empty() ? "" : "  " + comment.after) +=
        '\n';
  }
  return text;
}

}  // namespace scree::detail
