# Playback, drawing and picture files: all that the game and scree-cli share. No SDL.
file(GLOB view_sources CONFIGURE_DEPENDS playback/*.cpp view/*.cpp media/*.cpp)
add_library(scree_view STATIC ${view_sources})
target_compile_options(scree_view PRIVATE -fno-math-errno -fno-trapping-math)
target_link_libraries(scree_view PUBLIC scree::engine glm::glm PRIVATE scree_stb PkgConfig::cgif)

add_subdirectory(cli)
