add_executable(scree-cli)
scree_add_unit(scree-cli .)
target_compile_definitions(scree-cli PRIVATE SCREE_VERSION="${PROJECT_VERSION}")
target_link_libraries(scree-cli PRIVATE scree_view scree_fmt CLI11::CLI11)
if(NOT SCREE_SANITIZE AND NOT WIN32)
  # Loading the C++ library takes longer than answering a contest file.
  target_link_options(scree-cli PRIVATE -static-libstdc++ -static-libgcc)
  # With fewer symbols and pages to load, it starts sooner still.
  target_link_options(scree-cli PRIVATE LINKER:--gc-sections,--exclude-libs,ALL,-O1)
endif()
