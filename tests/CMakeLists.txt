add_library(scene STATIC support/scene.c support/test_car.c support/stage.c)
target_link_libraries(scene PUBLIC sim)
target_compile_definitions(scene PRIVATE DATA_PACK="${PROJECT_BINARY_DIR}/share/kerbside/data.pack")
add_dependencies(scene data_pack)

add_library(karting STATIC support/karting.c)
target_link_libraries(karting PUBLIC scene)

add_library(allocations OBJECT support/allocations.c)
target_link_options(allocations INTERFACE LINKER:--wrap=calloc,--wrap=malloc,--wrap=reallocarray)

foreach(load engine_load restart_load)
    kerbside_test_program(${load} scene bench/${load}.c)
    target_link_libraries(${load} PRIVATE view_core)
endforeach()

kerbside_require(SDL sdl2)
add_library(virtual_pad MODULE support/virtual_pad.c)
target_link_libraries(virtual_pad PRIVATE PkgConfig::SDL ${CMAKE_DL_LIBS})
set_target_properties(virtual_pad PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unit)

file(GLOB unit_suites CONFIGURE_DEPENDS unit/*/CMakeLists.txt)
foreach(suite ${unit_suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

add_subdirectory(fuzz)

if(KERBSIDE_SANITIZE MATCHES address)
    target_sources(kerbside PRIVATE support/keep_libraries.c)
endif()

# All that the tests under ThreadSanitizer need.
add_custom_target(threaded)
add_dependencies(threaded programs kerbside-bot staged_save virtual_pad
    test_ecs test_entities test_effects)
