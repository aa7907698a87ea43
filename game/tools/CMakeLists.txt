find_library(ASSIMP_LIBRARY assimp REQUIRED)

add_library(readable_json STATIC readable_json.c)
target_link_libraries(readable_json PUBLIC sim)

kerbside_sources(sources bake)
add_executable(kerbside-bake ${sources})
target_link_libraries(kerbside-bake PRIVATE readable_json ${ASSIMP_LIBRARY})

file(GLOB_RECURSE data_files CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/cardata/*.json
    ${PROJECT_SOURCE_DIR}/game/data/*.json
    ${PROJECT_SOURCE_DIR}/game/data/*.glsl
    ${PROJECT_SOURCE_DIR}/game/data/*.png)

# The list is a dependency too, so that removing a file bakes the pack again.
file(CONFIGURE OUTPUT data_files.txt CONTENT "${data_files}")
file(MAKE_DIRECTORY ${KERBSIDE_SHARE})
add_custom_command(
    OUTPUT ${KERBSIDE_SHARE}/data.pack
    COMMAND kerbside-bake pack --source ${PROJECT_SOURCE_DIR} -o ${KERBSIDE_SHARE}/data.pack
    DEPENDS kerbside-bake ${data_files} ${CMAKE_CURRENT_BINARY_DIR}/data_files.txt
    COMMENT "Baking the game's data")
add_custom_target(data_pack ALL DEPENDS ${KERBSIDE_SHARE}/data.pack)

kerbside_sources(sources import)
add_library(track_import STATIC ${sources})
target_link_libraries(track_import PUBLIC readable_json)

kerbside_sources(sources sim)
add_executable(kerbside-sim ${sources})
target_link_libraries(kerbside-sim PRIVATE sim track_import)
add_dependencies(kerbside-sim data_pack)
