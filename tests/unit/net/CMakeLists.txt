add_library(hosted STATIC ../../support/hosted.c)
target_link_libraries(hosted PUBLIC scene net)

kerbside_unit_test(test_wire net)
kerbside_unit_test(test_shared_play hosted)

# Compiled here so that they are kept working and linted. Running them takes clang's libFuzzer.
add_library(net_fuzz_targets OBJECT
    ../../fuzz/fuzz_frames.c ../../fuzz/fuzz_inputs.c ../../fuzz/fuzz_lobby.c)
target_link_libraries(net_fuzz_targets PRIVATE hosted)
