/* Every kind of asset that the game has. */
#include "game/sim/content.h"

#include "game/engine/data/source.h"
#include "game/engine/defs/effect.h"
#include "game/engine/defs/icon.h"
#include "game/engine/defs/material.h"
#include "game/engine/defs/music.h"
#include "game/engine/defs/preset.h"
#include "game/engine/defs/shader.h"
#include "game/engine/defs/sound.h"
#include "game/engine/defs/texture.h"
#include "game/sim/city/career/rules.h"
#include "game/sim/city/people/persona.h"
#include "game/sim/city/police/law.h"
#include "game/sim/city/scenario/scenario.h"
#include "game/sim/components/components.h"
#include "game/sim/race/board.h"
#include "game/sim/race/championship.h"
#include "game/sim/town/town.h"

/* Kinds come after those that they refer to, so that an error names the first file at fault. */
const AssetKind *const GAME_CATALOG[] = {
    &PART_KIND,         &SHADER_KIND,
    &TEXTURE_KIND,      &SOUND_KIND,
    &MUSIC_KIND,        &MATERIAL_KIND,
    &MODEL_KIND,        &EFFECT_KIND,
    &ENTITY_KIND,       &CONTACT_TABLE_KIND,
    &CAR_KIND,          &KIT_KIND,
    &BUILDING_KIND,     &ROAD_CLASS_KIND,
    &TOWN_KIND,         &POWER_KIND,
    &KART_PART_KIND,    &CHARACTER_KIND,
    &TRACK_KIND,        &KART_TRACK_KIND,
    &BOARD_KIND,        &KART_BOARD_KIND,
    &CHAMPIONSHIP_KIND, &KART_CUP_KIND,
    &CAREER_KIND,       &CAR_PART_KIND,
    &CARGO_KIND,        &STREET_RACE_KIND,
    &PRESET_KIND,       &ICON_KIND,
    &REEL_KIND,         &OUTFIT_KIND,
    &PERSONA_KIND,      &SCRIPT_KIND,
    &POLICE_KIND,       &MISSION_KIND,
    &SCENARIO_KIND,     NULL,
};
