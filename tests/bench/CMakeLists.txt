find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(scree-bench ${sources})
target_link_libraries(scree-bench PRIVATE scree_view scree_fmt benchmark::benchmark)
target_compile_definitions(scree-bench PRIVATE SCREE_CLI="$<TARGET_FILE:scree-cli>")
add_dependencies(scree-bench scree-cli)
