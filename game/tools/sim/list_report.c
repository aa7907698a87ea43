#include "game/tools/sim/list_report.h"

#include <stdio.h>

#include "game/sim/city/scenario/scenario.h"
#include "game/sim/race/championship.h"
#include "game/sim/town/town.h"

static json_t *names_of(const Assets *assets, const AssetKind *kind) {
    AssetList list = assets_of_kind(assets, kind);
    json_t *names = json_array();
    for (int i = 0; i < list.count; i++)
        if (assets_find(assets, kind, list.items[i]->name) == list.items[i])
            json_array_append_new(names, json_string(list.items[i]->name));
    return names;
}

static json_t *track_names(const Assets *assets, bool in_town) {
    json_t *names = names_of(assets, &TRACK_KIND);
    for (size_t i = json_array_size(names); i-- > 0;) {
        const char *name = json_string_value(json_array_get(names, i));
        const Track *track = assets_find(assets, &TRACK_KIND, name);
        if ((track->town.target != NULL) != in_town)
            json_array_remove(names, i);
    }
    return names;
}

json_t *list_report(const Assets *assets) {
    return json_pack(
        "{so so so so so so so so so so}", "tracks", track_names(assets, false), "street_tracks",
        track_names(assets, true), "towns", names_of(assets, &TOWN_KIND), "kart_tracks",
        names_of(assets, &KART_TRACK_KIND), "characters", names_of(assets, &CHARACTER_KIND),
        "kart_parts", names_of(assets, &KART_PART_KIND), "cars", names_of(assets, &CAR_KIND),
        "scenarios", names_of(assets, &SCENARIO_KIND), "championships",
        names_of(assets, &CHAMPIONSHIP_KIND), "kart_cups", names_of(assets, &KART_CUP_KIND));
}

void list_print(const json_t *report) {
    const char *key;
    const json_t *names;
    json_object_foreach ((json_t *)report, key, names) {
        if (json_array_size(names))
            printf("%s:\n", key);
        for (size_t i = 0; i < json_array_size(names); i++)
            printf("  %s\n", json_string_value(json_array_get(names, i)));
    }
}
