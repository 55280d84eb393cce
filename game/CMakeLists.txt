# Playback, drawing and picture files: all that the game and scree-cli share. No SDL.
add_library(scree_view STATIC)
scree_add_unit(scree_view playback view media)
target_compile_options(scree_view PRIVATE -fno-math-errno -fno-trapping-math)
target_link_libraries(scree_view PUBLIC scree::engine glm::glm PRIVATE scree_stb scree_cgif)

if(NOT EMSCRIPTEN)
  add_subdirectory(cli)
endif()
if(NOT SCREE_GAME)
  return()
endif()

# All of the game but its main(), so that tests can drive it.
add_library(scree_app STATIC)
scree_add_unit(scree_app store play)
scree_add_unit(scree_app sound input ui app)
# None of this is hot, and it is half of the time that a first build takes.
target_compile_options(scree_app PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
target_link_libraries(scree_app PUBLIC scree_view scree_imgui scree_host
  PRIVATE fmt::fmt scree_fonts scree_stb)
target_include_directories(scree_app SYSTEM PRIVATE $<TARGET_PROPERTY:scree_toml,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(scree_app PRIVATE $<TARGET_PROPERTY:scree_toml,INTERFACE_COMPILE_DEFINITIONS>)

if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()
add_executable(scree WIN32 main.cpp)
# The levels are found from the program's own folder.
target_compile_definitions(scree PRIVATE SCREE_VERSION="${PROJECT_VERSION}"
  SCREE_LEVELS="$<IF:$<BOOL:${WIN32}>,levels,../share/scree/levels>")
# It only reads the arguments, with a library that is slow to optimise.
target_compile_options(scree PRIVATE -O0)
target_link_libraries(scree PRIVATE scree_app CLI11::CLI11)
