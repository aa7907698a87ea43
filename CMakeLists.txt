cmake_minimum_required(VERSION 3.25)
project(Kerbside VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/Toolchain.cmake)
include(cmake/Helpers.cmake)
enable_testing()

foreach(folder common updater db webd game tests)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()
