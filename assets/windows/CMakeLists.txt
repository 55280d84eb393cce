# The programs' icon, manifest and version; and the zip, which is the target `package`.
enable_language(RC)
find_program(SCREE_RSVG_CONVERT rsvg-convert REQUIRED)
find_program(SCREE_ICOTOOL icotool REQUIRED)

set(drawing ${PROJECT_SOURCE_DIR}/assets/scree.svg)
foreach(side 16 24 32 48 256)
  list(APPEND sizes ${side}.png)
  add_custom_command(OUTPUT ${side}.png DEPENDS ${drawing}
    COMMAND ${SCREE_RSVG_CONVERT} --width ${side} --output ${side}.png ${drawing})
endforeach()
add_custom_command(OUTPUT scree.ico DEPENDS ${sizes}
  COMMAND ${SCREE_ICOTOOL} --create --output scree.ico 16.png 24.png 32.png 48.png --raw 256.png)

configure_file(scree.rc scree.rc @ONLY)
set(script ${CMAKE_CURRENT_BINARY_DIR}/scree.rc)
add_library(scree_resources OBJECT ${script})
set_target_properties(scree_resources PROPERTIES COMPILE_OPTIONS "")
set_source_files_properties(${script} PROPERTIES
  OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/scree.ico;${CMAKE_CURRENT_SOURCE_DIR}/scree.manifest")

set(programs scree-cli)
if(SCREE_GAME)
  list(APPEND programs scree)
endif()
foreach(program IN LISTS programs)
  target_link_libraries(${program} PRIVATE scree_resources)
endforeach()
install(TARGETS ${programs} DESTINATION .)
install(DIRECTORY ../levels ../../docs DESTINATION .)
install(FILES ../../README.md ../../CHANGELOG.md DESTINATION .)
install(FILES ../../third_party/NOTICES.md DESTINATION third_party)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME scree-${PROJECT_VERSION}-windows-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
include(CPack)
