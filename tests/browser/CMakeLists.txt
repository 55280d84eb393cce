# The game's frame without its panels, for a browser: configure with emcmake. See docs/building.md.
cmake_minimum_required(VERSION 3.25)
project(scree_browser_trial C CXX)
set(CMAKE_CXX_STANDARD 20)
set(root ${CMAKE_CURRENT_SOURCE_DIR}/../..)

# Emscripten must not see the system's own headers, so the header-only libraries are linked apart.
set(libraries ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${libraries})
foreach(header fmt/format.h glm/glm.hpp toml++/toml.h)
  cmake_path(GET header PARENT_PATH folder)
  find_path(${folder}_FOLDER ${header} PATHS /usr/include /usr/local/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${${folder}_FOLDER}/${folder} ${libraries}/${folder} SYMBOLIC)
endforeach()

file(GLOB sources ${root}/engine/world/*.cpp ${root}/engine/rules/*.cpp ${root}/engine/flow/*.cpp
  ${root}/engine/skip/*.cpp
  ${root}/engine/session/*.cpp ${root}/engine/puzzle/*.cpp ${root}/game/playback/*.cpp
  ${root}/game/view/*.cpp)
set(chosen third_party/toml engine/platform/posix engine/platform/browser game/store/puzzle_key)
foreach(name block_text colour_text files grid_text level_file move_text packing puzzle_toml text toml_scan
    toml_table)
  list(APPEND chosen engine/formats/${name})
endforeach()
foreach(name attempt building game hints open_world playthrough previewer reaching_in rewinder rock_lesson
    timeline_map)
  list(APPEND chosen game/play/${name})
endforeach()
list(TRANSFORM chosen REPLACE "(.+)" "${root}/\\1.cpp")

set(zlib adler32 crc32 deflate inffast inflate inftrees trees zutil)
list(TRANSFORM zlib REPLACE "(.+)" "${SOURCES}/zlib/\\1.c")
add_library(packing STATIC ${zlib} ${SOURCES}/libb64/src/cdecode.c ${SOURCES}/libb64/src/cencode.c)
target_include_directories(packing SYSTEM PUBLIC ${SOURCES}/zlib ${SOURCES}/libb64/include)
target_compile_options(packing PRIVATE -O2 -w)

add_executable(trial trial.cpp ${sources} ${chosen})
target_link_libraries(trial PRIVATE packing)
target_include_directories(trial PRIVATE ${root})
target_include_directories(trial SYSTEM PRIVATE ${libraries})
target_compile_definitions(trial PRIVATE FMT_HEADER_ONLY TOML_HEADER_ONLY=0)
# Fibres need Asyncify, which cannot yet rewrite WebAssembly's own exceptions.
target_compile_options(trial PRIVATE -O3 -msimd128 -fexceptions -Wall -Wextra -Werror)
target_link_options(trial PRIVATE -O2 -msimd128 -fexceptions -sASYNCIFY -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB -sENVIRONMENT=web -sEXPORTED_RUNTIME_METHODS=FS,HEAPU32
  "SHELL:--preload-file ${root}/assets/levels@/levels")
configure_file(index.html index.html COPYONLY)
