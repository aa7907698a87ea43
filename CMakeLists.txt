cmake_minimum_required(VERSION 3.25)
project(Kerbside VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/Toolchain.cmake)
include(cmake/Helpers.cmake)
include(cmake/CarriedLibraries.cmake)
enable_testing()

add_subdirectory(common)
add_subdirectory(updater)
add_subdirectory(db)
add_subdirectory(webd)
add_subdirectory(game)
add_subdirectory(tests)
include(cmake/Layers.cmake)

# All that ./run needs, without the tests.
add_custom_target(programs)
add_dependencies(programs notgit kerbside-update kerbside-webd kerbside-sim kerbside-bake
    kerbside-server kerbside)

include(cmake/Install.cmake)
