// scree-cli render, with its files read back by a decoder.
#include <stb_image.h>

#include <numeric>

#include "tests/cli/cli.hpp"

namespace scree {
namespace {

struct Film {
  int width = 0;
  int height = 0;
  /// The pixels of each frame; none if the file is no picture.
  std::vector<std::string> frames;
  int milliseconds = 0;
};

Film decode(const std::string& file) {
  const auto* const bytes = reinterpret_cast<const stbi_uc*>(file.data());
  const int length = static_cast<int>(file.size());
  constexpr int channels = 4;
  Film film;
  int frames = 1;
  int* delays = nullptr;
  int stored = 0;
  stbi_uc* const pixels =
      file.starts_with("GIF")
          ? stbi_load_gif_from_memory(bytes, length, &delays, &film.width, &film.height, &frames,
                                      &stored, channels)
          : stbi_load_from_memory(bytes, length, &film.width, &film.height, &stored, channels);
  const int frameBytes = film.width * film.height * channels;
  for (int frame = 0; pixels != nullptr && frame < frames; ++frame)
    film.frames.emplace_back(pixels + frame * frameBytes, pixels + (frame + 1) * frameBytes);
  if (delays != nullptr) film.milliseconds = std::accumulate(delays, delays + frames, 0);
  stbi_image_free(pixels);
  stbi_image_free(delays);
  return film;
}

class Render : public Cli {
 protected:
  Film render(const std::string& level, const std::string& output,
              std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"render", level, "-o", output, "--width", "96"});
    EXPECT_THAT(cli(options, {.environment = {"DISPLAY", "WAYLAND_DISPLAY"}}), prints(""));
    return decode(folder.read(output));
  }
};

TEST_F(Render, DrawsThePngOfTheResultWithNoDisplay) {
  const Film end = render(fixture("level-1.toml"), "그림.PNG");
  ASSERT_EQ(end.frames.size(), 1U);
  EXPECT_EQ(end.width, 96);
  EXPECT_TRUE(end.frames == render(fixture("level-1.toml"), "again.png").frames);
  EXPECT_FALSE(end.frames == render(fixture("level-1.toml"), "start.png", {"--start"}).frames);
}

TEST_F(Render, FilmsAGifNoLongerThanAsked) {
  const Film brief = render(fixture("level-1.toml"), "brief.gif", {"--seconds", "0.3"});
  const Film longer = render(fixture("level-1.toml"), "longer.gif");
  ASSERT_GT(brief.frames.size(), 2U);
  EXPECT_EQ(brief.width, 96);
  EXPECT_FALSE(brief.frames.front() == brief.frames.back());
  EXPECT_LT(brief.milliseconds, longer.milliseconds);
}

TEST_F(Render, PlaysTheSolutionOnlyWhenAsked) {
  const std::string puzzle = fixture("puzzle-1.toml");
  EXPECT_FALSE(render(puzzle, "a.png").frames == render(puzzle, "b.png", {"--solution"}).frames);
  EXPECT_THAT(cli({"render", fixture("level-1.toml"), "--solution", "-o", "c.png"}),
              failsWith(1, "no solution"));
}

TEST_F(Render, DrawsWorldsOfAnyShape) {
  for (const char* size :
       {"width = 1\nheight = 1", "width = 32768\nheight = 1", "width = 1\nheight = 32768"}) {
    folder.write("thin.toml", std::string("format = 1\nmoves = 'rock 1'\n") + size);
    EXPECT_FALSE(render("thin.toml", "thin.png").frames.empty()) << size;
    EXPECT_FALSE(render("thin.toml", "thin.gif", {"--seconds", "0.3"}).frames.empty()) << size;
  }
}

TEST_F(Render, WritesNothingAfterAWrongCallOrAFailure) {
  const std::string level = fixture("rocks.txt");
  EXPECT_THAT(cli({"render", level}), failsWith(2, "--output"));
  EXPECT_THAT(cli({"render", level, "-o", "a.jpg"}), failsWith(2, ".png or .gif"));
  EXPECT_THAT(cli({"render", level, "-o", "a.png", "--width", "0"}), failsWith(2, "--width"));
  EXPECT_THAT(cli({"render", "gone.toml", "-o", "a.png"}), failsWith(1, "cannot read"));
  EXPECT_THAT(cli({"render", level, "-o", "a.png", "--width", "96"},
                  {.prepare = [] { limitFileSize(100); }}),
              failsWith(1, "cannot write a.png"));
  EXPECT_THAT(folder.files(), testing::IsEmpty());
}

}  // namespace
}  // namespace scree
