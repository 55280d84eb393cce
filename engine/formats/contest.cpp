#include "engine/formats/contest.hpp"

#include <fmt/format.h>

#include <span>

#include "engine/world/byte_vector.hpp"

namespace scree {
namespace {

/// The value of the digits at `text`, which white space ends; 0 if they fill a whole `Word`.
template <class Word>
unsigned shortNumberAt(const char* text) {
  Word bytes = 0;
  std::memcpy(&bytes, text, sizeof bytes);
  const auto masked = [](Word word, std::uint64_t mask) { return word & static_cast<Word>(mask); };
  // Digits have this bit, and white space has not.
  const Word spaces = masked(~bytes, 0x1010101010101010U);
  if (spaces == 0) return 0;
  constexpr int bits = 8 * sizeof bytes;
  bytes = masked(bytes << (bits + 4 - std::countr_zero(spaces)), 0x0F0F0F0F0F0F0F0FU);
  // Neighbouring digits join into pairs, those into fours, and those into one number.
  bytes = masked(bytes * (10 << 8 | 1) >> 8, 0x00FF00FF00FF00FFU);
  bytes = masked(bytes * (100 << 16 | 1) >> 16, 0x0000FFFF0000FFFFU);
  return static_cast<unsigned>(bits == 32 ? bytes
                                          : bytes * (std::uint64_t{10'000} << 32 | 1) >> 32);
}

/// Reads numbers from 1 to `highest` with no branch on their lengths, and takes them off `text`.
/// Returns how many. It stops short of the end, and of anything odd, for a careful reader to go on.
template <class Word>
[[gnu::noinline]] std::size_t skimNumbers(std::string_view& text, std::span<std::uint16_t> numbers,
                                          unsigned highest) {
  constexpr std::size_t block = 64;
  std::size_t done = 0;
  std::size_t lastStart = 0;
  std::uint64_t endedInDigit = 0;
  for (std::size_t at = 0; at + 2 * block <= text.size() && done + block <= numbers.size();
       at += block) {
    std::uint64_t digits = 0;
    ByteVector odd{};
    for (std::size_t part = 0; part < block; part += vectorBytes) {
      const ByteVector bytes = loadBytes(text.data() + at + part);
      const ByteVector isDigit = (bytes >= '0') & (bytes <= '9');
      odd |= ~(isDigit | (bytes == ' ') | ((bytes >= '\t') & (bytes <= '\r')));
      digits |= bitsOf(isDigit) << part;
    }
    if (anyByte(odd)) break;
    std::uint64_t starts = digits & ~(digits << 1 | endedInDigit);
    endedInDigit = digits >> (block - 1);
    for (; starts != 0; starts &= starts - 1) {
      const std::size_t start = at + static_cast<unsigned>(std::countr_zero(starts));
      const unsigned value = shortNumberAt<Word>(text.data() + start);
      if (value - 1 >= highest) break;
      numbers[done++] = static_cast<std::uint16_t>(value);
      lastStart = start;
    }
    if (starts != 0) break;
  }
  // The last number may run on into bytes that were not checked, so it is read again.
  text.remove_prefix(lastStart);
  return done == 0 ? 0 : done - 1;
}

/// Whether `text` begins with two numbers and a row as long as the second says.
bool beginsACase(std::string_view text) {
  if (!wholeNumber(takeWord(text))) return false;
  const std::optional<Count> columns = wholeNumber(takeWord(text));
  const std::string_view row = takeWord(text);
  return columns == std::ssize(row) && row.find_first_not_of(".xXoO") == std::string_view::npos;
}

/// Many judges put the number of cases before the first.
std::optional<Count> countOfCases(std::string_view text) {
  const std::optional<Count> count = wholeNumber(takeWord(text));
  return beginsACase(text) ? count : std::nullopt;
}

class ContestReader {
 public:
  ContestReader(std::string_view text, std::string_view file, std::optional<ContestKind> kind)
      : passage_{withoutByteOrderMark(text), file}, rest_(passage_.text), stated_(kind) {}

  Contest read() {
    if (const std::optional<Count> cases = countOfCases(rest_)) {
      passage_.fail(rest_,
                    fmt::format("the file begins with a count of cases ({}); Scree reads one "
                                "case a file, with no count before it",
                                grouped(*cases)));
    }
    const Count rows = number(
        "the number of rows, which begins a contest file; nor is this a level or a share code");
    const Count columns = number("the number of columns");
    const Size size = passage_.at(rest_, [&] { return checkedSize(columns, rows); });
    // A short file that claims a large world must not get one.
    if (std::ssize(rest_) < size.cells()) explainRows(size);
    Contest contest{.grid = Grid(size, builtInMaterials(1)), .numbers = {}};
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
      if (!anyByte(text ^ '.')) return ByteVector{};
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
    const std::size_t room = std::min(static_cast<std::size_t>(count), rest_.size() / 2 + 1);
    contest.numbers.reserve(room);
    expectWrites(contest.numbers.data(), room * sizeof(std::uint16_t));
    contest.numbers.resize(room);

    const std::size_t skimmed = highest < 1000
                                    ? skimNumbers<std::uint32_t>(rest_, contest.numbers, highest)
                                    : skimNumbers<std::uint64_t>(rest_, contest.numbers, highest);
    const char* at = rest_.data();
    const char* const end = at + rest_.size();
    for (std::uint16_t& slot : std::span(contest.numbers).subspan(skimmed)) {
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
    const bool anotherCase = beginsACase(rest_);
    if (const std::string_view extra = takeWord(rest_); !extra.empty()) {
      if (anotherCase)
        passage_.fail(extra, "a second case begins here; Scree reads one case a file");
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
