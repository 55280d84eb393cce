#include "engine/formats/contest.hpp"

#include <fmt/format.h>

#include "engine/formats/byte_vector.hpp"

namespace scree {
namespace {

class ContestReader {
 public:
  ContestReader(std::string_view text, std::string_view file, std::optional<ContestKind> kind)
      : passage_{withoutByteOrderMark(text), file}, rest_(passage_.text), stated_(kind) {}

  Contest read() {
    const Count rows = number(
        "the number of rows, which begins a contest file (a level's name must end in .toml)");
    const Count columns = number("the number of columns");
    const Size size = passage_.at(rest_, [&] { return checkedSize(columns, rows); });
    // A short file that claims a large world must not get one.
    if (std::ssize(rest_) < size.cells()) explainRows(size);
    Contest contest{.grid = Grid(size), .numbers = {}};
    readRows(contest);
    readNumbers(contest);
    return contest;
  }

 private:
  Count number(std::string_view what) {
    const std::string_view before = rest_;
    const std::string_view word = takeWord(rest_);
    if (word.empty()) passage_.fail(before, fmt::format("the file ends before {}", what));
    const std::optional<Count> value = wholeNumber(word);
    if (!value) passage_.fail(word, fmt::format("found {} in place of {}", quoted(word), what));
    return *value;
  }

  /// Reads without asking where a row went wrong; explainRows() finds that out.
  void readRows(Contest& contest) {
    Grid& grid = contest.grid;
    const int width = grid.width();
    const Index pitch = grid.pitch();
    const ByteVector eitherCase = everyByte(stated_ ? 0x20 : 0);
    const ByteVector capitalX = everyByte(stated_ ? 0 : 1);
    const ByteVector smallX = everyByte(stated_ == ContestKind::Rocks ? 1 : 2);
    ByteVector unknown{};
    ByteVector minerals{};
    ByteVector others{};
    const auto toCells = [&](ByteVector text) {
      const ByteVector cells = (((text | eitherCase) == 'x') & smallX) |
                               ((text == 'X') & capitalX) | (((text | 0x20) == 'o') & 3);
      unknown |= (cells == 0) & (text != '.');
      minerals |= cells == 2;
      others |= cells & 1;
      return cells;
    };
    const char* at = rest_.data();
    const char* const end = at + rest_.size();
    Cell* row = grid.cells() + grid.indexOf({Column(1), grid.top()});
    for (int rows = grid.height(); rows > 0; --rows, row -= pitch, at += width) {
      while (at < end && isSpace(*at)) ++at;
      if (end - at < width || (end - at > width && !isSpace(at[width]))) explainRows(grid.size());
      convertBytes(at, row, width, '.', toCells);
    }
    const bool hasMinerals = anyByte(minerals) || stated_ == ContestKind::Minerals;
    if (anyByte(unknown) || (hasMinerals && anyByte(others))) explainRows(grid.size());
    rest_ = {at, end};
    contest.kind = hasMinerals ? ContestKind::Minerals : ContestKind::Rocks;
    contest.kindAssumed = !stated_ && !hasMinerals && !anyByte(others);
  }

  [[noreturn]] void explainRows(Size size) {
    constexpr auto none = std::string_view::npos;
    const bool onlyMinerals = stated_ == ContestKind::Minerals;
    bool minerals = false;
    bool rocks = false;
    for (int done = 0; done < size.height; ++done) {
      const std::string_view before = rest_;
      const std::string_view row = takeWord(rest_);
      if (row.empty() || wholeNumber(row)) {
        passage_.fail(row.empty() ? before : row,
                      fmt::format("the grid ends after {} of its {}", grouped(done),
                                  counted(size.height, "row")));
      }
      if (const std::size_t unknown = row.find_first_not_of(onlyMinerals ? ".xX" : ".xXoO");
          unknown != none) {
        passage_.fail(row, fmt::format("unknown character {} in the grid; a minerals file has . "
                                       "and x, a rocks file . X and O",
                                       quotedCharacter(row.substr(unknown))));
      }
      if (std::ssize(row) != size.width) {
        passage_.fail(row, fmt::format("this row has {}, but the file's second number says {}",
                                       counted(std::ssize(row), "cell"), grouped(size.width)));
      }
      minerals |= row.find('x') != none;
      rocks |= row.find_first_of("XoO") != none;
      if (!stated_ && minerals && rocks) {
        passage_.fail(row,
                      "the grid mixes x (minerals) with X or O (rocks); say which is meant with "
                      "--as minerals or --as rocks");
      }
    }
    passage_.fail(rest_, "the grid is incomplete");
  }

  void readNumbers(Contest& contest) {
    const bool sticks = contest.kind == ContestKind::Minerals;
    const Count count = number(sticks ? "the number of sticks, after the grid"
                                      : "the number of rocks, after the grid");
    if (count > maxCount) passage_.fail(rest_, "the count is past the limit of 1,000,000,000");
    const auto highest =
        static_cast<unsigned>(sticks ? contest.grid.height() : contest.grid.width());
    contest.numbers.resize(std::min(static_cast<std::size_t>(count), rest_.size() / 2 + 1));

    const char* at = rest_.data();
    const char* const end = at + rest_.size();
    for (std::uint16_t& slot : contest.numbers) {
      const char* const before = at;
      while (at < end && isSpace(*at)) ++at;
      unsigned value = 0;
      for (; at < end && static_cast<unsigned>(*at - '0') < 10 && value <= highest; ++at) {
        value = value * 10 + static_cast<unsigned>(*at - '0');
      }
      if (value - 1 >= highest || (at < end && !isSpace(*at))) [[unlikely]] {
        rest_ = {before, end};
        explainNumber(contest, &slot - contest.numbers.data(), count);
      }
      slot = static_cast<std::uint16_t>(value);
    }
    rest_ = {at, end};
    if (const std::string_view extra = takeWord(rest_); !extra.empty()) {
      passage_.fail(extra, fmt::format("unexpected {} after the {} that the file announces",
                                       quoted(extra), counted(count, "number")));
    }
  }

  [[noreturn]] void explainNumber(const Contest& contest, Count done, Count count) {
    if (trimmed(rest_).empty()) {
      passage_.fail(rest_, fmt::format("too few numbers: the file announces {} and has {}",
                                       grouped(count), grouped(done)));
    }
    const bool sticks = contest.kind == ContestKind::Minerals;
    const char* const axis = sticks ? "height" : "column";
    const Count value = number(fmt::format("a {}", axis));
    const Size size = contest.grid.size();
    std::string cause = fmt::format("{0} {1} is outside the world, whose {0}s run from 1 to {2}",
                                    axis, value, sticks ? size.height : size.width);
    if (value >= 1 && value <= (sticks ? size.width : size.height)) {
      cause += fmt::format("; if this is a {0} file, say so with --as {0}",
                           sticks ? "rocks" : "minerals");
    }
    passage_.fail(rest_, cause);
  }

  Passage passage_;
  std::string_view rest_;
  std::optional<ContestKind> stated_;
};

}  // namespace

Contest parseContest(std::string_view text, std::string_view file,
                     std::optional<ContestKind> kind) {
  return ContestReader(text, file, kind).read();
}

Level levelOf(Contest contest) {
  Level level;
  level.alphabet = Alphabet::Contest;
  level.grid = std::move(contest.grid);
  for (const int number : contest.numbers) {
    if (contest.kind == ContestKind::Minerals) {
      level.moves.emplace_back(Stick{alternatingSide(level.moves.size()), Height(number)});
    } else if (!level.moves.empty() && std::get<Pour>(level.moves.back()).first == Column(number)) {
      ++std::get<Pour>(level.moves.back()).count;
    } else {
      level.moves.emplace_back(Pour::at({Column(number), level.grid.top()}));
    }
  }
  return level;
}

}  // namespace scree
