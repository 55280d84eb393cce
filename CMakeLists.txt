cmake_minimum_required(VERSION 3.25)
project(scree VERSION 3.0.0 LANGUAGES CXX
  DESCRIPTION "A falling-sand game that is exact, instant and rewindable")

find_package(GTest QUIET)
find_package(rapidcheck QUIET)
if(PROJECT_IS_TOP_LEVEL AND GTest_FOUND AND rapidcheck_FOUND)
  set(can_test ON)
endif()

option(SCREE_GAME "Build the game; without it, the engine and scree-cli need no SDL" ON)
option(SCREE_TESTS "Build the tests; on by default where their libraries are installed" ${can_test})
option(SCREE_BENCHMARKS "Build the benchmarks" OFF)
option(SCREE_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)
option(SCREE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SCREE_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(SCREE_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
option(CMAKE_UNITY_BUILD "Compile many sources as one file" ON)
set(SCREE_IMGUI_DIR "" CACHE PATH "A Dear ImGui source folder, to use in place of the system's")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(GNUInstallDirs)

if(SCREE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  # Guarding every use of a pointer is slow to compile, and AddressSanitizer finds the wild ones.
  add_compile_options(-fno-sanitize=null,alignment,object-size,pointer-overflow,vptr)
  add_link_options(-fsanitize=address,undefined)
endif()
if(SCREE_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()
if(SCREE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(EMSCRIPTEN)
  # Fibres need Asyncify, which cannot yet rewrite WebAssembly's own exceptions.
  add_compile_options(-msimd128 -fexceptions)
  add_link_options(-msimd128 -fexceptions)
elseif(WIN32)
  add_compile_definitions(SDL_MAIN_HANDLED WIN32_LEAN_AND_MEAN)
  add_link_options(-static LINKER:--stack,8388608)
endif()

add_subdirectory(third_party)

# From here on, all code is the project's own.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
  -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual -Wformat=2 -Wimplicit-fallthrough)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # GCC 12 raises it for plain std::string concatenation.
  if(WIN32)
    add_compile_options(-Wno-stringop-overflow) # And this for a push_back() of a variant.
  endif()
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC stops inlining once a large file has grown by 40%, which makes hot loops up to a fifth slower.
  add_compile_options(--param=inline-unit-growth=200)
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${SCREE_WARNINGS_AS_ERRORS})

# Adds the sources under some folders, to be compiled as one file. Reading headers is most of the time
# of a build, and this way it is done once for them all.
function(scree_add_unit target)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  target_sources(${target} PRIVATE ${sources})
  string(MAKE_C_IDENTIFIER "${ARGN}" unit)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

add_subdirectory(engine)
add_subdirectory(game)
if(SCREE_SANITIZE OR SCREE_SANITIZE_THREADS)
  # The tests spend their time in these two. The presets give the rest -Og, which compiles sooner.
  target_compile_options(scree_engine PRIVATE -O1)
  target_compile_options(scree_view PRIVATE -O1)
endif()
if(WIN32)
  add_subdirectory(assets/windows)
elseif(NOT EMSCRIPTEN)
  add_subdirectory(assets)
endif()
if(SCREE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if((SCREE_TESTS AND NOT WIN32) OR SCREE_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(SCREE_BENCHMARKS)
  add_subdirectory(tests/bench)
endif()
