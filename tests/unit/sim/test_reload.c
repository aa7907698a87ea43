#include "tests/support/unit.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"
#include "common/unused.h"
#include "game/engine/defs/material.h"
#include "game/sim/content.h"

typedef struct {
    char root[32];
    Library *library;
    Assets *assets;
} Folder;

static void save(const Folder *folder, const char *name, const char *text) {
    Error err;
    AUTO_FREE char *path = text_format("%s/%s.json", folder->root, name);
    AUTO_FREE char *parent = path_parent(path);
    if (!text) {
        assert_int_equal(unlink(path), 0);
        return;
    }
    assert_succeeds(folder_create(AT_FDCWD, parent, 0700, &err));
    assert_succeeds(file_replace(AT_FDCWD, path, text, strlen(text), 0600, &err));
}

static Folder folder_open(void) {
    Error err;
    Folder folder = {"/tmp/kerbside-test-XXXXXX"};
    assert_non_null(mkdtemp(folder.root));
    save(&folder, "materials/ice", "{\"grip\": 0.1}");
    save(&folder, "materials/slush", "{\"extends\": \"ice\", \"rolling_drag\": 0.5}");
    save(&folder, "materials/tar", "{\"grip\": 2}");
    assert_succeeds(library_open(&(LibraryDef){GAME_CATALOG, .player_root = folder.root},
                                 &folder.library, &err));
    assert_succeeds(library_load(folder.library, &folder.assets, &err));
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void folder_close(Folder *folder) {
    assets_free(&folder->assets);
    library_close(&folder->library);
    nftw(folder->root, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

static bool reload(Folder *folder, const AssetJudge *judge) {
    Assets *fresh = library_reload(folder->library, judge);
    if (fresh) {
        assets_free(&folder->assets);
        folder->assets = fresh;
    }
    return fresh != NULL;
}

static float grip_of(const Folder *folder, const char *name) {
    const Material *material = assets_find(folder->assets, &MATERIAL_KIND, name);
    return material ? material->grip : -1;
}

static bool complains(const Folder *folder, const char *words) {
    const char *problem = library_problem(folder->library, 0);
    return problem && strstr(problem, words) && !library_problem(folder->library, 1);
}

TEST(a_saved_file_reaches_those_that_extend_it) {
    AUTO(folder_close) Folder folder = folder_open();
    assert_false(reload(&folder, NULL));
    save(&folder, "materials/ice", "{\"grip\": 0.25}");
    assert_true(reload(&folder, NULL));
    assert_true(grip_of(&folder, "slush") == 0.25f);
    save(&folder, "materials/tar", NULL);
    assert_true(reload(&folder, NULL));
    assert_true(grip_of(&folder, "tar") == -1);
}

TEST(a_broken_file_keeps_its_last_good_version_while_others_reload) {
    AUTO(folder_close) Folder folder = folder_open();
    save(&folder, "materials/ice", "{\"grip\": 0.3,,}");
    assert_false(reload(&folder, NULL));
    assert_true(complains(&folder, "materials/ice.json: line 1"));
    save(&folder, "materials/tar", "{\"grip\": 1.5}");
    assert_true(reload(&folder, NULL));
    assert_true(grip_of(&folder, "tar") == 1.5f && grip_of(&folder, "slush") == 0.1f);
    assert_true(complains(&folder, "materials/ice.json: line 1"));
    save(&folder, "materials/ice", "{\"grip\": 0.3}");
    assert_true(reload(&folder, NULL));
    assert_true(grip_of(&folder, "slush") == 0.3f);
    assert_null(library_problem(folder.library, 0));
}

TEST(a_file_that_waits_for_another_loads_when_that_appears) {
    AUTO(folder_close) Folder folder = folder_open();
    save(&folder, "materials/tar", "{\"use\": \"sticky\"}");
    assert_false(reload(&folder, NULL));
    assert_true(complains(&folder, "there is no \"sticky\" in parts/"));
    save(&folder, "parts/sticky", "{\"grip\": 3}");
    assert_true(reload(&folder, NULL));
    assert_true(grip_of(&folder, "tar") == 3);
}

TEST(a_removed_file_stays_while_another_needs_it) {
    AUTO(folder_close) Folder folder = folder_open();
    save(&folder, "materials/ice", NULL);
    assert_false(reload(&folder, NULL));
    assert_true(complains(&folder, "slush.json: extends: there is no \"ice\""));
    save(&folder, "materials/slush", NULL);
    assert_true(reload(&folder, NULL));
    assert_int_equal(folder.assets->count, 1);
}

static bool dislikes_slippery_tar(void *context UNUSED, const Assets *assets, Error *err) {
    const Material *tar = assets_find(assets, &MATERIAL_KIND, "tar");
    return tar->grip > 1 || error_set(err, "too slippery");
}

TEST(only_the_change_at_fault_is_set_aside_when_several_come_at_once) {
    static const char *const ORDERS[][2] = {{"materials/tar", "materials/ice"},
                                            {"materials/ice", "materials/tar"}};
    for (int order = 0; order < 2; order++) {
        AUTO(folder_close) Folder folder = folder_open();
        save(&folder, ORDERS[order][0], "{\"grip\": 0.5}");
        save(&folder, ORDERS[order][1], "{\"grip\": 0.5}");
        save(&folder, "materials/water", "{\"grip\": 0.2}");
        assert_true(reload(&folder, &(AssetJudge){dislikes_slippery_tar}));
        assert_true(grip_of(&folder, "tar") == 2 && grip_of(&folder, "ice") == 0.5f &&
                    grip_of(&folder, "water") == 0.2f);
        assert_true(complains(&folder, "too slippery"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_file_reaches_those_that_extend_it),
        cmocka_unit_test(a_broken_file_keeps_its_last_good_version_while_others_reload),
        cmocka_unit_test(a_file_that_waits_for_another_loads_when_that_appears),
        cmocka_unit_test(a_removed_file_stays_while_another_needs_it),
        cmocka_unit_test(only_the_change_at_fault_is_set_aside_when_several_come_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
