kerbside_unit_test(test_release_formats update_client)
kerbside_unit_test(test_patches update_client)

# Programs that the end-to-end tests run.
kerbside_test_program(launcher update_client launcher.c)

# The real programs, but with each of these calls passing through faults.c.
set(wrapped fchmod fchmodat fstatat64 fsync ftruncate64 futimens linkat mkdirat openat64 pread64
    read renameat symlinkat syncfs unlinkat write)
list(TRANSFORM wrapped PREPEND "LINKER:--wrap=")
kerbside_test_program(faulty-update update_client faults.c
                      ${PROJECT_SOURCE_DIR}/updater/client/main.c)
kerbside_test_program(faulty-notgit publisher faults.c ${PROJECT_SOURCE_DIR}/updater/notgit/main.c)
target_link_options(faulty-update PRIVATE ${wrapped})
target_link_options(faulty-notgit PRIVATE ${wrapped})
