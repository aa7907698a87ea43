#include "tests/support/unit.h"

#include "common/fields/image.h"
#include "common/fields/json.h"
#include "game/engine/random.h"

typedef struct {
    float size[3];
    Ref paint;
} Part;

typedef struct {
    float mass_kg;
    int32_t count, kind;
    uint32_t flags;
    bool lit;
    Range life;
    Color color;
    char label[8];
    LIST(Part) parts;
    Part *spare;
} Thing;

static const Field PART_FIELDS[] = {
    FIELD(Part, size, FIELD_FLOAT, "", 0, 10, .fallback = {1, 2, 3}),
    FIELD(Part, paint, FIELD_REF, "", .kind = "paints"),
    {0},
};
static const Schema PART = {"part", sizeof(Part), PART_FIELDS};

static const Field THING_FIELDS[] = {
    FIELD(Thing, mass_kg, FIELD_FLOAT, "", 400, 4000, .required = true),
    FIELD(Thing, count, FIELD_INT, "", 1, 9, .fallback = {2}),
    FIELD(Thing, kind, FIELD_ENUM, "", .names = NAMES("round", "square")),
    FIELD(Thing, flags, FIELD_FLAGS, "", .names = NAMES("a", "b", "c")),
    FIELD(Thing, lit, FIELD_BOOL, ""),
    FIELD(Thing, life, FIELD_RANGE, "", 0, 10),
    FIELD(Thing, color, FIELD_COLOR, ""),
    FIELD(Thing, label, FIELD_TEXT, ""),
    FIELD(Thing, parts, FIELD_LIST, "", 0, 3, .item = ITEM_STRUCT(Part, PART)),
    FIELD(Thing, spare, FIELD_OPTIONAL, "", .schema = &PART),
    {0},
};
static const Schema THING = {"thing", sizeof(Thing), THING_FIELDS};

static const char FULL[] =
    "{'mass_kg': 1234.567, 'kind': 'square', 'flags': ['c', 'a'], 'lit': true, 'life': 3, "
    "'color': '#ff8000', 'label': 'seven!!', 'parts': [{}, {'paint': 'red'}], "
    "'spare': {'size': [0.1, 0.2, 0.3]}, '// a comment': 1}";

static bool load(const char *quoted, Thing *thing, Arena *arena, Error *err) {
    char *text = arena_copy_text(arena, quoted);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    AUTO_JSON json_t *json = NULL;
    return json_parse(text, strlen(text), &json, err) &&
           fields_from_json(&THING, json, thing, &(JsonLoader){arena}, err);
}

TEST(values_and_defaults_are_loaded) {
    Error err;
    AUTO(arena_free) Arena arena = {0};
    Thing thing;
    assert_succeeds(load(FULL, &thing, &arena, &err));
    assert_true(thing.mass_kg == 1234.567f && thing.count == 2 && thing.kind == 1 && thing.lit);
    assert_int_equal(thing.flags, 5);
    assert_true(thing.life.min == 3 && thing.life.max == 3);
    assert_float_equal(thing.color.g, 0.252f, 0.001f);
    assert_true(thing.parts.count == 2 && thing.parts.items[0].size[2] == 3);
    assert_string_equal(thing.parts.items[1].paint.name, "red");
    assert_true(thing.spare->size[1] == 0.2f);
}

TEST(errors_name_the_key_and_what_was_expected) {
    static const char *const CASES[][2] = {
        {"{}", "mass_kg is missing, expected a number from 400 to 4000"},
        {"{'mass_kg': 12}", "mass_kg is 12, expected a number from 400 to 4000"},
        {"{'mass_kg': 1e300}", "mass_kg is inf"},
        {"{'mass_kg': '500'}", "mass_kg is \"500\", expected a number"},
        {"{'mass': 500}", "unknown key mass; did you mean \"mass_kg\"?"},
        {"{'mass_kg': 500, 'colour': 1}", "did you mean \"color\"?"},
        {"{'mass_kg': 500, 'count': 1.5}", "count is 1.5, expected a whole number from 1 to 9"},
        {"{'mass_kg': 500, 'kind': 'sqare'}", "did you mean \"square\"?"},
        {"{'mass_kg': 500, 'flags': ['d']}", "expected a list of any of \"a\", \"b\", \"c\""},
        {"{'mass_kg': 500, 'life': [2, 1]}", "expected the lesser number first"},
        {"{'mass_kg': 500, 'color': 'red'}", "expected \"#rrggbb\""},
        {"{'mass_kg': 500, 'label': 'eight!!!'}", "text of at most 7 bytes"},
        {"{'mass_kg': 500, 'parts': [{}, {}, {}, {}]}", "parts has 4 entries, expected 0 to 3"},
        {"{'mass_kg': 500, 'parts': [{}, {'size': [1, 1, 11]}]}", "parts[1].size has 11"},
        {"{'mass_kg': 500, 'spare': {'siez': 1}}",
         "unknown key spare.siez; did you mean \"size\"?"},
        {"[]", "the file is [], expected an object"},
    };
    Error err;
    AUTO(arena_free) Arena arena = {0};
    Thing thing;
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_fails_with(load(CASES[i][0], &thing, &arena, &err), CASES[i][1]);
}

TEST(saving_and_loading_keeps_every_bit) {
    Error err;
    AUTO(arena_free) Arena arena = {0};
    Thing thing, again;
    assert_succeeds(load(FULL, &thing, &arena, &err));
    Random random = {7};
    for (int i = 0; i < 500; i++) {
        thing.mass_kg = random_between(&random, 400, 4000);
        thing.spare->size[0] = random_unit(&random) * 1e-3f;
        AUTO_JSON json_t *json = fields_to_json(&THING, &thing, false);
        AUTO(buffer_free) Buffer text = {0};
        AUTO(buffer_free) Buffer before = {0};
        AUTO(buffer_free) Buffer after = {0};
        json_append(&text, json);
        assert_succeeds(load(text.data, &again, &arena, &err));
        image_append(&before, &THING, &thing);
        image_append(&after, &THING, &again);
        assert_int_equal(before.size, after.size);
        assert_memory_equal(before.data, after.data, before.size);
    }
}

TEST(an_image_opens_in_place_and_a_damaged_one_never_points_outside) {
    Error err;
    AUTO(arena_free) Arena arena = {0};
    AUTO(buffer_free) Buffer baked = {0};
    Thing thing, *opened = NULL;
    assert_succeeds(load(FULL, &thing, &arena, &err));
    image_append(&baked, &THING, &thing);
    Image whole = {arena_copy(&arena, baked.data, baked.size), baked.size};
    assert_succeeds(image_open(&whole, 0, &THING, (void **)&opened, &err));
    assert_string_equal(opened->parts.items[1].paint.name, "red");
    assert_true(opened->spare->size[2] == 0.3f);

    int refused = 0;
    for (size_t bit = 0; bit < 8 * baked.size; bit++) {
        AUTO_FREE char *bytes = memory_copy(baked.data, baked.size);
        bytes[bit / 8] = (char)(bytes[bit / 8] ^ 1 << bit % 8);
        if (!image_open(&(Image){bytes, baked.size}, 0, &THING, (void **)&opened, &err)) {
            refused++;
            continue;
        }
        const char *parts = (const char *)opened->parts.items;
        assert_true(parts >= bytes &&
                    parts + opened->parts.count * sizeof(Part) <= bytes + baked.size);
        assert_true(opened->mass_kg >= 400 && opened->mass_kg <= 4000);
    }
    assert_true(refused > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_and_defaults_are_loaded),
        cmocka_unit_test(errors_name_the_key_and_what_was_expected),
        cmocka_unit_test(saving_and_loading_keeps_every_bit),
        cmocka_unit_test(an_image_opens_in_place_and_a_damaged_one_never_points_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
