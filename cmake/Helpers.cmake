find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# kerbside_require(NAME module...) gives the imported target PkgConfig::NAME.
function(kerbside_require name)
    if(NOT TARGET PkgConfig::${name})
        pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${ARGN})
    endif()
endfunction()

# kerbside_sources(VARIABLE folder...) lists the C and C++ files under those folders.
function(kerbside_sources variable)
    set(all "")
    foreach(folder ${ARGN})
        file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
            ${folder}/*.c ${folder}/*.cpp)
        list(APPEND all ${found})
    endforeach()
    set(${variable} ${all} PARENT_SCOPE)
endfunction()

# kerbside_test_program(NAME LIBRARY source...) builds a program for the tests, into unit/.
function(kerbside_test_program name library)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE ${library})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unit)
endfunction()

# kerbside_unit_test(NAME library...) builds NAME.c with cmocka and registers it with ctest.
function(kerbside_unit_test name)
    kerbside_require(CMOCKA cmocka)
    kerbside_test_program(${name} PkgConfig::CMOCKA ${name}.c)
    target_link_libraries(${name} PRIVATE ${ARGN})
    target_compile_definitions(${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    add_test(NAME ${name} COMMAND ${name})
endfunction()
