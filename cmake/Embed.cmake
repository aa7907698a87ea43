# kerbside_embed(TARGET SYMBOL FOLDER file...) builds the files into TARGET as the array
# `const EmbeddedFile SYMBOL[]` of common/embedded.h, sorted and named relative to FOLDER.
function(kerbside_embed target symbol folder)
    set(files ${ARGN})
    list(SORT files)
    set(blobs "")
    set(rows "")
    foreach(path ${files})
        file(RELATIVE_PATH name ${folder} ${path})
        string(MAKE_C_IDENTIFIER "${symbol}_${name}" label)
        string(APPEND blobs
            "__asm__(\".pushsection .rodata\\n${label}: .incbin \\\"${path}\\\"\\n\"\n"
            "        \"${label}_end: .byte 0\\n.popsection\");\n"
            "extern const char ${label}[], ${label}_end[];\n")
        string(APPEND rows "    {\"${name}\", ${label}, ${label}_end},\n")
    endforeach()
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT
        "#include \"common/embedded.h\"\n${blobs}const EmbeddedFile ${symbol}[] = {\n${rows}    {0},\n};\n")
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${files}")
    target_sources(${target} PRIVATE ${source})
endfunction()
