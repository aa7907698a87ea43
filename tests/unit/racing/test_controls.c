/* Keys and gamepads, with SDL's own events and its virtual joystick. */
#include "tests/support/unit.h"

#include "game/app/controls/capture.h"
#include "game/app/controls/driving.h"
#include "game/app/controls/rumble.h"

typedef struct {
    Bindings bindings;
    Pads pads;
    Driving driving;
    DrivingAids aids;
    ActionSet begun;
    Capture capture;
    CaptureState captured;
    Binding chosen;
    SDL_Joystick *stick;
    Uint16 heavy, light;
} Desk;

static void deliver(Desk *desk, const SDL_Event *event) {
    pads_handle(&desk->pads, event);
    desk->begun |= driving_handle(&desk->driving, &desk->bindings, event);
    if (desk->captured == CAPTURE_WAITING)
        desk->captured = capture_handle(&desk->capture, event, &desk->chosen);
}

static void pump(Desk *desk) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        deliver(desk, &event);
}

static void key(Desk *desk, SDL_Scancode code, bool down) {
    deliver(desk, &(SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = {code}}});
}

static void tap(Desk *desk, SDL_Scancode code) {
    key(desk, code, true);
    key(desk, code, false);
}

static Input take(Desk *desk) {
    return driving_take_input(&desk->driving, &desk->bindings, &desk->pads, desk->aids);
}

static int feel_rumble(void *context, Uint16 heavy, Uint16 light) {
    Desk *desk = context;
    desk->heavy = heavy;
    desk->light = light;
    return 0;
}

/* A stick goes from -1 to 1, and a trigger from 0 to 1. */
static void move(Desk *desk, SDL_GameControllerAxis axis, float share) {
    float raw = axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT ? 2 * share - 1 : share;
    SDL_JoystickSetVirtualAxis(desk->stick, axis, (Sint16)(raw * SDL_JOYSTICK_AXIS_MAX));
    pump(desk);
}

static void push(Desk *desk, SDL_GameControllerButton button, bool down) {
    SDL_JoystickSetVirtualButton(desk->stick, button, down);
    pump(desk);
}

static void plug_in(Desk *desk) {
    int device = SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        SDL_VIRTUAL_JOYSTICK_DESC_VERSION, SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .naxes = SDL_CONTROLLER_AXIS_MAX, .nbuttons = SDL_CONTROLLER_BUTTON_MAX, .name = "Test pad",
        .userdata = desk, .Rumble = feel_rumble});
    desk->stick = SDL_JoystickOpen(device);
    assert_non_null(desk->stick);
    pump(desk);
    push(desk, SDL_CONTROLLER_BUTTON_GUIDE, true);
    push(desk, SDL_CONTROLLER_BUTTON_GUIDE, false);
}

static void unplug(Desk *desk) {
    SDL_JoystickID id = SDL_JoystickInstanceID(desk->stick);
    SDL_JoystickClose(desk->stick);
    for (int device = SDL_NumJoysticks() - 1; device >= 0; device--)
        if (SDL_JoystickGetDeviceInstanceID(device) == id)
            SDL_JoystickDetachVirtual(device);
    pump(desk);
}

static void start_capture(Desk *desk, BindingSlot slot) {
    desk->capture = capture_begin(&desk->pads, slot);
    desk->captured = CAPTURE_WAITING;
}

static int set_up(void **state) {
    Desk *desk = *state = memory_zeroed(1, sizeof *desk);
    desk->bindings = bindings_default();
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI, "0");
    pads_open(&desk->pads);
    return 0;
}

static int tear_down(void **state) {
    pads_close(&((Desk *)*state)->pads);
    SDL_Quit();
    free(*state);
    return 0;
}

static void a_key_tapped_between_frames_counts_once(void **state) {
    Desk *desk = *state;
    tap(desk, SDL_SCANCODE_LEFT);
    tap(desk, SDL_SCANCODE_R);
    key(desk, SDL_SCANCODE_W, true);
    key(desk, SDL_SCANCODE_LSHIFT, true);
    Input first = take(desk), second = take(desk);
    assert_memory_equal(&first, &((Input){127, 255, 0, BUTTON_RESPAWN | BUTTON_NITRO}),
                        sizeof first);
    assert_memory_equal(&second, &((Input){0, 255, 0, BUTTON_NITRO}), sizeof second);
}

static void a_press_that_is_still_queued_when_a_menu_closes_counts(void **state) {
    Desk *desk = *state;
    plug_in(desk);
    SDL_JoystickSetVirtualButton(desk->stick, desk->bindings.of[ACTION_CAMERA][SLOT_PAD].code,
                                 true);
    SDL_PumpEvents();
    driving_resume(&desk->driving, &desk->bindings, &desk->pads);
    assert_true(driving_holds(&desk->driving, ACTION_CAMERA));
    pump(desk);
    assert_true(desk->begun & ACTION_BIT(ACTION_CAMERA));
}

static void every_quick_shift_reaches_the_gearbox_as_a_press_of_its_own(void **state) {
    Desk *desk = *state;
    tap(desk, SDL_SCANCODE_X);
    assert_int_equal(take(desk).buttons, 0);
    take(desk);
    desk->aids = (DrivingAids){.manual_gears = true, .no_assist = true};
    tap(desk, SDL_SCANCODE_Z);
    tap(desk, SDL_SCANCODE_Z);
    const unsigned shifts[] = {BUTTON_SHIFT_DOWN, 0, BUTTON_SHIFT_DOWN, 0, 0};
    for (size_t i = 0; i < COUNT_OF(shifts); i++)
        assert_int_equal(take(desk).buttons, BUTTON_MANUAL_GEARS | BUTTON_NO_ASSIST | shifts[i]);
}

static void in_a_kart_the_shift_key_is_the_ability(void **state) {
    Desk *desk = *state;
    desk->aids = (DrivingAids){.manual_gears = true, .no_assist = true, .kart = true};
    tap(desk, SDL_SCANCODE_X);
    tap(desk, SDL_SCANCODE_RSHIFT);
    assert_int_equal(take(desk).buttons, BUTTON_ABILITY | BUTTON_ITEM);
    assert_int_equal(take(desk).buttons, 0);
}

static void auto_accelerate_lifts_for_the_brake(void **state) {
    Desk *desk = *state;
    desk->aids.auto_accelerate = true;
    assert_int_equal(take(desk).throttle, 255);
    key(desk, SDL_SCANCODE_DOWN, true);
    Input braking = take(desk);
    assert_true(braking.throttle == 0 && braking.brake == 255);
}

static void what_is_held_while_cornering_has_a_key_that_keyboards_never_drop(void **state) {
    const Bindings *bindings = &((Desk *)*state)->bindings;
    const Action held[] = {ACTION_HANDBRAKE, ACTION_NITRO, ACTION_LOOK_BACK};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        assert_in_range(bindings->of[held[i]][SLOT_SECOND_KEY].code, SDL_SCANCODE_LCTRL,
                        SDL_SCANCODE_RSHIFT);
}

static void triggers_are_analogue_and_the_stick_has_a_dead_zone_and_a_curve(void **state) {
    Desk *desk = *state;
    plug_in(desk);
    assert_string_equal(pads_name(&desk->pads), "Test pad");
    move(desk, SDL_CONTROLLER_AXIS_LEFTX, 0.08f);
    assert_memory_equal((Input[]){take(desk)}, &(Input){0}, sizeof(Input));
    move(desk, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.81f);
    move(desk, SDL_CONTROLLER_AXIS_LEFTX, 0.55f);
    Input input = take(desk);
    assert_int_equal(input.throttle, 204); /* (0.81 - 0.05) / 0.95 */
    assert_int_equal(input.steer, -32);    /* half of the live travel, squared */
    desk->bindings.stick_response = 1;
    desk->bindings.stick_dead_zone = 0;
    assert_int_equal(take(desk).steer, -70);
    move(desk, SDL_CONTROLLER_AXIS_LEFTX, -1);
    push(desk, SDL_CONTROLLER_BUTTON_X, true);
    input = take(desk);
    assert_true(input.steer == 127 && input.buttons == BUTTON_HANDBRAKE);
    unplug(desk);
}

static void a_drifting_stick_does_not_steer_for_the_keyboard(void **state) {
    Desk *desk = *state;
    plug_in(desk);
    key(desk, SDL_SCANCODE_UP, true);
    move(desk, SDL_CONTROLLER_AXIS_LEFTX, 0.4f);
    assert_int_equal(take(desk).steer, 0);
    unplug(desk);
    assert_int_equal(desk->pads.losses, 0);
}

static void an_unplugged_pad_lets_go_of_everything_and_can_come_back(void **state) {
    Desk *desk = *state;
    plug_in(desk);
    move(desk, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    push(desk, SDL_CONTROLLER_BUTTON_A, true);
    assert_int_equal(take(desk).buttons, BUTTON_NITRO);
    unplug(desk);
    assert_int_equal(desk->pads.losses, 1);
    assert_memory_equal((Input[]){take(desk)}, &(Input){0}, sizeof(Input));
    plug_in(desk);
    push(desk, SDL_CONTROLLER_BUTTON_START, true);
    assert_true(desk->begun & ACTION_BIT(ACTION_PAUSE));
    unplug(desk);
}

static void a_knock_rumbles_the_pad_and_dies_away(void **state) {
    Desk *desk = *state;
    Course course = {.stations = &(Station){.half_width_m = 6}, .count = 1};
    plug_in(desk);
    Rumble rumble = rumble_next((Rumble){0}, &(CarStatus){.jolt_mps = 20}, &course, 0.02f);
    pads_rumble(&desk->pads, rumble.heavy, rumble.light);
    assert_true(desk->heavy == UINT16_MAX && desk->light == 0);
    rumble = rumble_next(rumble, &(CarStatus){.velocity_mps = {40}, .skid = 1}, &course, 0.5f);
    pads_rumble(&desk->pads, rumble.heavy, rumble.light);
    assert_true(desk->heavy == 0 && desk->light > 10000);
    unplug(desk);
}

static void a_trigger_that_rests_off_zero_is_not_captured_until_it_is_pulled(void **state) {
    Desk *desk = *state;
    plug_in(desk);
    move(desk, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0.5f);
    start_capture(desk, SLOT_PAD);
    move(desk, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0.56f);
    move(desk, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0.47f);
    tap(desk, SDL_SCANCODE_K);
    assert_int_equal(desk->captured, CAPTURE_WAITING);
    move(desk, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1);
    assert_int_equal(desk->captured, CAPTURE_DONE);
    assert_string_equal(binding_name(desk->chosen).text, "LT");

    start_capture(desk, SLOT_PAD);
    move(desk, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0);
    assert_int_equal(desk->captured, CAPTURE_WAITING);
    tap(desk, SDL_SCANCODE_ESCAPE);
    assert_int_equal(desk->captured, CAPTURE_CANCELLED);
    unplug(desk);
}

static void a_key_that_is_taken_is_swapped_and_all_of_it_is_stored(void **state) {
    Desk *desk = *state;
    Bindings *bindings = &desk->bindings, loaded;
    Binding space = {BOUND_TO_KEY, SDL_SCANCODE_SPACE};
    assert_int_equal(bindings_assign(bindings, ACTION_NITRO, SLOT_KEY, space), ACTION_HANDBRAKE);
    bindings_assign(bindings, ACTION_BRAKE, SLOT_PAD,
                    (Binding){BOUND_TO_AXIS_DOWN, SDL_CONTROLLER_AXIS_RIGHTY});
    bindings_assign(bindings, ACTION_CAMERA, SLOT_KEY, (Binding){0});
    bindings->stick_dead_zone = 0.25f;
    tap(desk, SDL_SCANCODE_LSHIFT);
    assert_int_equal(take(desk).buttons, BUTTON_HANDBRAKE);

    AUTO_JSON json_t *old = json_pack("{si s{ss}}", "later", 1, "keys", "wipers", "H");
    AUTO_JSON json_t *stored = bindings_to_json(bindings, old);
    assert_true(bindings_from_json(stored, &loaded, &(Error){0}));
    assert_memory_equal(&loaded, bindings, sizeof loaded);
    assert_non_null(json_object_get(stored, "later"));
    assert_non_null(json_object_get(json_object_get(stored, "keys"), "wipers"));
}

/* Loading takes a control away from all but one of the actions that clash over it. */
TEST(no_run_of_rebindings_leaves_a_clash_between_the_city_and_races) {
    Bindings bindings = bindings_default(), loaded;
    Random random = {1};
    for (int change = 0; change < 400; change++) {
        Action action = random_next(&random) % ACTION_COUNT;
        Action other = random_next(&random) % ACTION_COUNT;
        BindingSlot slot = random_next(&random) % SLOT_COUNT;
        Binding wanted = bindings.of[other][slot];
        bindings_assign(&bindings, action, slot, wanted);
        assert_true(binding_equal(bindings.of[action][slot], wanted));
        AUTO_JSON json_t *stored = bindings_to_json(&bindings, NULL);
        assert_true(bindings_from_json(stored, &loaded, &(Error){0}));
        assert_memory_equal(&loaded, &bindings, sizeof loaded);
    }
}

TEST(a_key_that_was_chosen_before_the_city_had_any_stays_with_its_action) {
    AUTO_JSON json_t *stored = json_pack("{s{ss}}", "keys", "nitro", "F");
    Bindings loaded;
    assert_true(bindings_from_json(stored, &loaded, &(Error){0}));
    assert_int_equal(loaded.of[ACTION_NITRO][SLOT_KEY].code, SDL_SCANCODE_F);
    assert_int_equal(loaded.of[ACTION_DOOR][SLOT_KEY].kind, BOUND_TO_NOTHING);
    assert_int_equal(loaded.of[ACTION_RECOVER][SLOT_KEY].code, SDL_SCANCODE_R);
}

TEST(mistakes_in_the_file_are_named) {
    static const char *const CASES[][2] = {
        {"{\"keys\": {\"nitro\": \"Turbo\"}}", "controls.keys.nitro: \"Turbo\" is not a key"},
        {"{\"keys\": {\"brake\": [\"A\", \"B\", \"C\"]}}", "controls.keys.brake: an action has"},
        {"{\"pad\": {\"brake\": 3}}", "controls.pad.brake: expected a pad's control"},
        {"{\"keys\": []}", "must be objects"},
        {"{\"stick_dead_zone\": 2}", "stick_dead_zone"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        AUTO_JSON json_t *json = json_loads(CASES[i][0], 0, NULL);
        Bindings bindings;
        Error err;
        assert_fails_with(bindings_from_json(json, &bindings, &err), CASES[i][1]);
    }
}

#define AT_DESK(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_DESK(a_key_tapped_between_frames_counts_once),
        AT_DESK(a_press_that_is_still_queued_when_a_menu_closes_counts),
        AT_DESK(every_quick_shift_reaches_the_gearbox_as_a_press_of_its_own),
        AT_DESK(in_a_kart_the_shift_key_is_the_ability),
        AT_DESK(auto_accelerate_lifts_for_the_brake),
        AT_DESK(what_is_held_while_cornering_has_a_key_that_keyboards_never_drop),
        AT_DESK(triggers_are_analogue_and_the_stick_has_a_dead_zone_and_a_curve),
        AT_DESK(a_drifting_stick_does_not_steer_for_the_keyboard),
        AT_DESK(an_unplugged_pad_lets_go_of_everything_and_can_come_back),
        AT_DESK(a_knock_rumbles_the_pad_and_dies_away),
        AT_DESK(a_trigger_that_rests_off_zero_is_not_captured_until_it_is_pulled),
        AT_DESK(a_key_that_is_taken_is_swapped_and_all_of_it_is_stored),
        cmocka_unit_test(no_run_of_rebindings_leaves_a_clash_between_the_city_and_races),
        cmocka_unit_test(a_key_that_was_chosen_before_the_city_had_any_stays_with_its_action),
        cmocka_unit_test(mistakes_in_the_file_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
