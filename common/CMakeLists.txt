kerbside_require(JANSSON jansson)
kerbside_require(CRYPTO libcrypto)
kerbside_require(CURL libcurl)

add_library(common STATIC
    arena.c
    buffer.c
    cli.c
    clock.c
    encoding.c
    error.c
    file.c
    hash.c
    json.c
    memory.c
    signature.c
    text.c
    token_file.c)
target_link_libraries(common PUBLIC PkgConfig::JANSSON PkgConfig::CRYPTO Threads::Threads)
target_compile_definitions(common PUBLIC KERBSIDE_VERSION="${PROJECT_VERSION}")

# Apart from the rest, so that the simulation and the daemon link no HTTP client.
add_library(common_http STATIC http.c)
target_link_libraries(common_http PUBLIC common PkgConfig::CURL)

add_subdirectory(fields)
