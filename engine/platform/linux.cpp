// host.hpp for Linux.
#include <fontconfig/fontconfig.h>

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "engine/platform/host.hpp"

namespace scree::platform {
namespace {

std::atomic<bool> endAsked = false;

}  // namespace

bool askedToEnd() {
  [[maybe_unused]] static const bool listening = [] {
    for (const int signal : {SIGHUP, SIGINT, SIGTERM, SIGQUIT, SIGXCPU}) {
      // A signal that was ignored, as under nohup, stays ignored.
      if (std::signal(signal, [](int) { endAsked = true; }) == SIG_IGN)
        static_cast<void>(std::signal(signal, SIG_IGN));
    }
    return true;
  }();
  return endAsked;
}

std::filesystem::path dataFolder() {
  const auto variable = [](const char* name) {
    const char* const value = std::getenv(name);
    return std::filesystem::path(value == nullptr ? "" : value);
  };
  const std::filesystem::path shared = variable("XDG_DATA_HOME");
  return (shared.is_absolute() ? shared : variable("HOME") / ".local/share") / "scree";
}

std::optional<FontFile> fontWith(char32_t letter) {
  using Pattern = std::unique_ptr<FcPattern, void (*)(FcPattern*)>;
  static const std::unique_ptr<FcConfig, void (*)(FcConfig*)> config(FcInitLoadConfigAndFonts(),
                                                                     FcConfigDestroy);
  const std::unique_ptr<FcCharSet, void (*)(FcCharSet*)> wanted(FcCharSetCreate(),
                                                                FcCharSetDestroy);
  FcCharSetAddChar(wanted.get(), letter);
  // stb_truetype cannot read a font of coloured emoji.
  const Pattern query(FcPatternBuild(nullptr, FC_CHARSET, FcTypeCharSet, wanted.get(), FC_OUTLINE,
                                     FcTypeBool, FcTrue, FC_COLOR, FcTypeBool, FcFalse, nullptr),
                      FcPatternDestroy);
  FcConfigSubstitute(config.get(), query.get(), FcMatchPattern);
  FcDefaultSubstitute(query.get());
  FcResult result{};
  const Pattern match(FcFontMatch(config.get(), query.get(), &result), FcPatternDestroy);
  FcChar8* path = nullptr;
  int number = 0;
  if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &path) != FcResultMatch)
    return std::nullopt;
  FcPatternGetInteger(match.get(), FC_INDEX, 0, &number);
  return FontFile{reinterpret_cast<const char*>(path), number & 0xFFFF};
}

}  // namespace scree::platform
