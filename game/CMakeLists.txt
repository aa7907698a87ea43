set(KERBSIDE_SHARE ${PROJECT_BINARY_DIR}/share/kerbside)

add_subdirectory(engine)
add_subdirectory(sim)
add_subdirectory(net)
add_subdirectory(tools)
add_subdirectory(view)
add_subdirectory(app)
