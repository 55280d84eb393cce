// A row of bits in which a run of ones, however long, is measured in a few instructions.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace scree {

/// The first and last bits must stay clear: they end every run.
class BitRow {
 public:
  explicit BitRow(std::size_t bits)
      : words_(bits / wordBits + 1), fullWords_(words_.size() / wordBits + 1) {}

  bool operator[](std::size_t bit) const {
    return (words_[bit / wordBits] >> bit % wordBits & 1) != 0;
  }
  void set(std::size_t bit) { change(bit, 0, 1); }
  void clear(std::size_t bit) { change(bit, 1, 0); }

  /// Clears `bit` if asked, and sets the next if asked, with no branch on either.
  [[gnu::always_inline]] void clearAndSetNext(std::size_t bit, bool clearIt, bool setNext) {
    if (bit % wordBits == wordBits - 1) [[unlikely]] {
      change(bit, Word{clearIt}, 0);
      change(bit + 1, 0, Word{setNext});
    } else {
      change(bit, Word{clearIt}, 2 * Word{setNext});
    }
  }

  /// The number of consecutive ones from `bit` on.
  [[gnu::always_inline]] std::size_t runFrom(std::size_t bit) const {
    if (const Word zeros = ~words_[bit / wordBits] >> bit % wordBits; zeros != 0)
      return lowestOf(zeros);
    const std::size_t next = bit / wordBits + 1;
    std::size_t group = next / wordBits;
    Word notFull = ~fullWords_[group] & ~Word{0} << next % wordBits;
    while (notFull == 0) notFull = ~fullWords_[++group];
    const std::size_t word = group * wordBits + lowestOf(notFull);
    return word * wordBits + lowestOf(~words_[word]) - bit;
  }

  /// Where the run of ones that ends just before `bit` begins.
  std::size_t runBefore(std::size_t bit) const {
    std::size_t word = bit / wordBits;
    Word zeros = ~words_[word] & ((Word{1} << bit % wordBits) - 1);
    while (zeros == 0) zeros = ~words_[--word];
    return (word + 1) * wordBits - static_cast<std::size_t>(std::countl_zero(zeros));
  }

  std::size_t bytes() const { return (words_.size() + fullWords_.size()) * sizeof(Word); }

 private:
  using Word = std::uint64_t;
  static constexpr std::size_t wordBits = 64;

  static std::size_t lowestOf(Word bits) { return static_cast<unsigned>(std::countr_zero(bits)); }

  [[gnu::always_inline]] void change(std::size_t bit, Word cleared, Word set) {
    const std::size_t word = bit / wordBits;
    const Word before = words_[word];
    const Word after = (before & ~(cleared << bit % wordBits)) | set << bit % wordBits;
    words_[word] = after;
    if ((before | after) == ~Word{0}) [[unlikely]] {
      Word& group = fullWords_[word / wordBits];
      group = (group & ~(Word{1} << word % wordBits)) | Word{after == ~Word{0}} << word % wordBits;
    }
  }

  std::vector<Word> words_;
  /// One bit for each word that is all ones.
  std::vector<Word> fullWords_;
};

}  // namespace scree
