#include "game/sim/kart/rivals.h"

#include "game/engine/random.h"
#include "game/sim/kart/kart.h"

static int times_entered(const RaceSetup *setup, int count, const Car *car) {
    int times = 0;
    for (int i = 0; i < count; i++)
        times += setup->cars[i] == car;
    return times;
}

static const Car *draw_character(AssetList characters, const RaceSetup *setup, int entered,
                                 Random *random) {
    const Car *drawn = setup->cars[0];
    int fewest = MAX_CARS, ties = 0;
    for (int i = 0; i < characters.count; i++) {
        const Car *car = (const Car *)characters.items[i];
        int times = times_entered(setup, entered, car);
        if (!car->asset.shipped || times > fewest)
            continue;
        ties = times < fewest ? 1 : ties + 1;
        fewest = times;
        if (random_next(random) % ties == 0)
            drawn = car;
    }
    return drawn;
}

static KartBuild draw_build(const Car *car, Random *random) {
    const KartTuning *tuning = ((const EntityType *)car->entity.target)->tuning[KART];
    KartBuild build = {0};
    unsigned seen[KART_SLOTS] = {0};
    for (int i = 0; i < tuning->parts.count; i++) {
        const KartPart *part = tuning->parts.items[i].target;
        if (random_next(random) % ++seen[part->slot] == 0)
            build.parts[part->slot] = part;
    }
    return build;
}

void kart_draw_rivals(const Assets *assets, RaceSetup *setup) {
    Random random = {(uint64_t)setup->seed};
    for (int rival = 1; rival < setup->car_count; rival++) {
        setup->cars[rival] =
            draw_character(assets_of_kind(assets, &CHARACTER_KIND), setup, rival, &random);
        setup->karts[rival] = draw_build(setup->cars[rival], &random);
    }
}
