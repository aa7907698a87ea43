find_library(ASSIMP_LIBRARY assimp REQUIRED)

add_executable(kerbside-bake bake_main.c gltf_import.c gltf_shapes.c readable_json.c reference.c)
target_link_libraries(kerbside-bake PRIVATE sim ${ASSIMP_LIBRARY})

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

file(GLOB track_import CONFIGURE_DEPENDS track_import*.c)
add_library(track_import STATIC readable_json.c ${track_import})
target_link_libraries(track_import PUBLIC sim)

add_executable(kerbside-sim sim_main.c dyno_report.c sim_reports.c roam.c scenario_report.c)
target_link_libraries(kerbside-sim PRIVATE sim track_import)
add_dependencies(kerbside-sim data_pack)
