kerbside_require(ZSTD libzstd)
kerbside_require(UTF8PROC libutf8proc)

# The formats and the store. The daemon links this, so it uses no HTTP client.
add_library(release_format STATIC
    base/hash_index.c
    base/meter.c
    base/monitor.c
    base/stamps.c
    base/text_list.c
    base/tree.c
    base/workers.c
    format/anchors.c
    format/blob.c
    format/install_state.c
    format/manifest.c
    format/pack.c
    format/patch.c
    format/pointer.c
    format/step.c
    format/syntax.c
    store/reach.c
    store/receive.c
    store/store.c)
target_link_libraries(release_format PUBLIC common PkgConfig::ZSTD PkgConfig::UTF8PROC)

add_library(publisher STATIC
    notgit/changes.c
    notgit/channels.c
    notgit/command.c
    notgit/delta.c
    notgit/export.c
    notgit/keys.c
    notgit/patterns.c
    notgit/publish.c
    notgit/push.c
    notgit/repo.c
    notgit/scan.c
    notgit/secrets.c
    notgit/snapshot.c
    notgit/verbs_channels.c
    notgit/verbs_history.c
    notgit/verbs_setup.c
    notgit/verbs_store.c)
target_link_libraries(publisher PUBLIC release_format common_http)

add_executable(notgit notgit/main.c)
target_link_libraries(notgit PRIVATE publisher)

add_library(update_client STATIC
    client/chains.c
    client/fetch.c
    client/install.c
    client/journal.c
    client/offer.c
    client/placing.c
    client/plan.c
    client/session.c
    client/staging.c
    client/survey.c
    client/update.c)
target_link_libraries(update_client PUBLIC release_format common_http)

add_executable(kerbside-update client/main.c)
target_link_libraries(kerbside-update PRIVATE update_client)
