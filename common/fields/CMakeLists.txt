add_library(fields STATIC binary.c fields.c image.c json.c suggestion.c)
target_link_libraries(fields PUBLIC common m)

# Field tables reach members through offsets, whatever their declared types.
target_compile_options(fields PUBLIC -fno-strict-aliasing)
