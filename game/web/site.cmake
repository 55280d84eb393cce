# Lays out the site in SITE. All but the front page and the service worker lie in a folder that is
# named after its contents, so that no cache can mix two versions.
set(here ${CMAKE_CURRENT_LIST_DIR})
set(draft ${SITE}/draft)
file(REMOVE_RECURSE ${SITE})
file(GLOB scripts ${here}/*.js)
list(REMOVE_ITEM scripts ${here}/offline.js)
file(COPY ${scripts} ${BUILT}/scree.js ${ROOT}/assets/scree.svg DESTINATION ${draft})
# Packed here, since a host may not. Under a name in .gz, some would unpack it on the way.
execute_process(COMMAND gzip -9n INPUT_FILE ${BUILT}/scree.wasm OUTPUT_FILE ${draft}/scree.bin
  COMMAND_ERROR_IS_FATAL ANY)
file(SIZE ${draft}/scree.bin GAME_BYTES)

file(GLOB FILES RELATIVE ${draft} ${draft}/*)
file(SHA256 ${here}/index.html hashes)
foreach(name IN LISTS FILES)
  file(SHA256 ${draft}/${name} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash ${hashes})
string(SUBSTRING ${hash} 0 10 FOLDER)
file(RENAME ${draft} ${SITE}/${FOLDER})

configure_file(${here}/index.html ${SITE}/index.html @ONLY)
configure_file(${here}/offline.js ${SITE}/offline.js @ONLY)
file(COPY_FILE ${ROOT}/third_party/NOTICES.md ${SITE}/notices.txt)
