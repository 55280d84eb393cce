// Union-find over the numbers from 0.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace scree {

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t members) : leaders_(members) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  /// The lowest member of its set.
  std::size_t leaderOf(std::size_t member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
  }
  void join(std::size_t one, std::size_t other) {
    one = leaderOf(one);
    other = leaderOf(other);
    leaders_[std::max(one, other)] = std::min(one, other);
  }
  /// The sets in order of their leaders, each with its members in order.
  std::vector<std::vector<std::size_t>> groups() {
    std::vector<std::vector<std::size_t>> groups;
    std::vector<std::size_t> groupOf(leaders_.size());
    for (std::size_t member = 0; member < leaders_.size(); ++member) {
      if (leaderOf(member) == member) {
        groupOf[member] = groups.size();
        groups.emplace_back();
      }
      groups[groupOf[leaderOf(member)]].push_back(member);
    }
    return groups;
  }

 private:
  std::vector<std::size_t> leaders_;
};

}  // namespace scree
