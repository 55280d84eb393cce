// The solver's table of the states that it has met.
#pragma once

#include "engine/puzzle/referee.hpp"

namespace scree {

class SeenStates {
 public:
  enum class Verdict : std::uint8_t { Expand, Known, Full };

  explicit SeenStates(std::size_t maxBytes) : maxBytes_(maxBytes) {}

  void setMaxBytes(std::size_t maxBytes) { maxBytes_ = maxBytes; }
  std::size_t bytes() const { return slots_.size() * sizeof(Entry); }

  /// A state is expanded once in each round, at the least depth at which it can be reached.
  /// Rounds count from 1. If `pulse` throws, the table is of no more use.
  Verdict meet(const Referee::Key& key, int depth, int round, const Pulse& pulse = {});
  std::size_t size() const { return size_; }

 private:
  struct Entry {
    std::uint64_t key = 0;
    std::uint32_t moreKey = 0;
    std::uint16_t depth = 0;
    /// 0 in a free slot.
    std::uint16_t round = 0;
  };

  Entry& slotFor(const Entry& wanted);
  bool grow(const Pulse& pulse);

  std::size_t maxBytes_;
  std::size_t size_ = 0;
  ZeroedBuffer<Entry> slots_;
};

}  // namespace scree
