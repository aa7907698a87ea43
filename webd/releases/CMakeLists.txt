target_sources(webd PRIVATE
    archive.c
    downloads.c
    index.c
    push.c
    range.c
    releases.c
    report.c
    shelf.c
    tar.c)
target_link_libraries(webd PUBLIC release_format)
