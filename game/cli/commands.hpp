// What scree-cli can do. Each command returns its exit status, or throws for bad input.
#pragma once

#include <string>
#include <vector>

#include "engine/formats/argument.hpp"
#include "engine/skip/no_end.hpp"

namespace scree::cli {

/// The default of --patience. A script can wait longer than a player.
inline constexpr int usualPatience = 5;

/// What a command reads.
class Input : public detail::Argument {
 public:
  Input(std::string argument, std::optional<ContestKind> kind, int patience)
      : Argument(std::move(argument)), kind_(kind), patience_(patience) {}

  bool isContest(std::string_view text) const;
  /// Notes on standard error if the kind had to be assumed.
  Contest contest(std::string_view text) const;
  Level level() const { return level(read().text()); }
  Level level(std::string_view text) const;

 private:
  std::optional<ContestKind> kind_;
  int patience_;
};

struct SolveOptions {
  double seconds = 60;
  int mebibytes = 1024;
  Count randomGames = 0;
};

/// The last three are for a picture.
struct ConvertOptions {
  std::string output = "-";
  std::string material;
  std::string background;
  std::string enclosed;
  int width = 0;
};

struct DyeOptions {
  std::string picture;
  std::string output = "-";
  /// 0 keeps every colour.
  int colours = 0;
};

struct RenderOptions {
  std::string output;
  int width = 0;
  double seconds = 8;
  bool atStart = false;
  bool withSolution = false;
};

/// Writes a line to standard error.
void tell(std::string_view message);
/// What to say when `input` has no end in sight.
std::string messageFor(const NoEndInSight& stop, const Input& input);

int runSkip(const Input& input, bool slow);
int runCheck(const std::vector<std::string>& paths, int patience);
int runSolve(const Input& input, const SolveOptions& options);
int runConvert(const Input& input, const ConvertOptions& options);
int runMaterials();
int runDaily(const std::string& date);
int runDye(const Input& input, const DyeOptions& options);
int runRender(const Input& input, const RenderOptions& options);

}  // namespace scree::cli
