find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT SCREE_GAME)
  list(FILTER sources EXCLUDE REGEX "(ending|frame|live|response)_bench")
endif()
add_executable(scree-bench ${sources})
target_link_libraries(scree-bench PRIVATE $<IF:$<BOOL:${SCREE_GAME}>,scree_app,scree_view> scree_fmt
  benchmark::benchmark)
target_compile_definitions(scree-bench PRIVATE SCREE_CLI="$<TARGET_FILE:scree-cli>"
  SCREE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SCREE_GAME=$<BOOL:${SCREE_GAME}>)
add_dependencies(scree-bench scree-cli)

add_executable(scree-hunt hunt/main.cpp hunt/mutation.cpp recipe.cpp)
target_link_libraries(scree-hunt PRIVATE scree::engine scree_fmt CLI11::CLI11)

if(SCREE_GAME)
  add_executable(scree-skip-notice in_the_game/main.cpp)
  target_link_libraries(scree-skip-notice PRIVATE scree_app)
endif()
