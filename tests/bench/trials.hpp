// Benchmarks of one scene: the engine, a baseline, and the memory of scree-cli.
#pragma once

#include <memory>

#include "tests/bench/harness.hpp"
#include "tests/bench/scenes.hpp"

namespace scree::bench {

/// Scenes are large, so each is made only when a benchmark needs it.
using MakeScene = std::function<Scene()>;
using Play = void (*)(Grid&, const Scene&);

enum class Tints : bool { Dropped, Kept };

const Best& measureSkip(const std::string& name, const MakeScene& make,
                        Tints tints = Tints::Dropped);
const Best& measureBaseline(const std::string& name, const MakeScene& make, Play play);

/// A row that holds `longer` to at most `most` times the time of `shorter`.
void reportAtMost(const std::string& title, const Best& longer, const std::string& baseline,
                  const Best& shorter, double most,
                  const std::function<std::string()>& memory = {});

/// The peak of a whole `scree-cli skip` process, as text that sets it against its limit.
class PeakMemory {
 public:
  struct Limit {
    double bytesACell;
    double mebibytes;
  };

  PeakMemory(const std::string& name, const MakeScene& make, Limit most = {8, 32});
  std::string text() const;

 private:
  std::shared_ptr<double> limit_ = std::make_shared<double>();
  const Best* peak_;
};

}  // namespace scree::bench
