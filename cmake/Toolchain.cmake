# Language levels, warnings and sanitizers for every target.

option(KERBSIDE_WERROR "Treat warnings as errors" OFF)
set(KERBSIDE_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
# Not gcc's default, so the flag is spelled out in compile_commands.json, where clang-tidy reads it.
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Assertions guard against our own bugs, so releases keep them.
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
add_compile_options(-Wall -Wextra -Wshadow -fstack-protector-strong)
add_link_options(LINKER:--as-needed LINKER:-z,relro)

# A fused multiply-add rounds once where the source rounds twice, and replays would diverge.
add_compile_options(-ffp-contract=off)

# Tables end in {0} and defs name only the members that differ from zero.
add_compile_options(-Wno-missing-field-initializers)

if(KERBSIDE_WERROR)
    add_compile_options(-Werror)
endif()

if(KERBSIDE_SANITIZE)
    add_compile_options(-fsanitize=${KERBSIDE_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer -g)
    add_link_options(-fsanitize=${KERBSIDE_SANITIZE})
    # Clang counts the end of an empty list, NULL + 0, as an overflow. gcc checks the real ones.
    add_compile_options($<$<C_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
endif()
