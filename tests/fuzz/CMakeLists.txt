# Every build compiles the targets, so that they keep up with the code. ./run fuzz also links them.
kerbside_require(ZLIB zlib)

add_library(fuzz_support STATIC fuzz.c)
target_link_libraries(fuzz_support PUBLIC sim PkgConfig::ZLIB)
target_compile_definitions(fuzz_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_custom_target(fuzzers)

# kerbside_fuzzer(NAME library...) builds fuzz_NAME.c.
function(kerbside_fuzzer name)
    if(KERBSIDE_SANITIZE MATCHES fuzzer)
        add_executable(fuzz_${name} fuzz_${name}.c)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
        set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
        add_dependencies(fuzzers fuzz_${name})
    else()
        add_library(fuzz_${name} OBJECT fuzz_${name}.c)
    endif()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_support ${ARGN})
endfunction()

kerbside_fuzzer(car)
kerbside_fuzzer(journal update_client)
kerbside_fuzzer(manifest release_format)
kerbside_fuzzer(pack)
kerbside_fuzzer(range webd)
kerbside_fuzzer(replay)
kerbside_fuzzer(track_csv track_import)
