#include "game/app/controls/bindings.h"

#include <SDL.h>

#include "common/fields/json.h"
#include "common/text.h"

enum { KEY_SLOTS = SLOT_PAD };

#define KEY(name)                                                                                  \
    { BOUND_TO_KEY, SDL_SCANCODE_##name }
#define BUTTON(name)                                                                               \
    { BOUND_TO_BUTTON, SDL_CONTROLLER_BUTTON_##name }
#define AXIS(way, name)                                                                            \
    { BOUND_TO_AXIS_##way, SDL_CONTROLLER_AXIS_##name }
#define NO_KEY                                                                                     \
    { BOUND_TO_NOTHING }

/* Cheap keyboards drop a third key, such as Space with Up and Left, unless it is Shift or Ctrl.
 * So each action that is held while accelerating and steering has one of those. */
static const struct {
    const char *key, *title;
    Binding defaults[SLOT_COUNT];
} ACTIONS[ACTION_COUNT] = {
    {"accelerate", "Accelerate", {KEY(UP), KEY(W), AXIS(UP, TRIGGERRIGHT)}},
    {"brake", "Brake", {KEY(DOWN), KEY(S), AXIS(UP, TRIGGERLEFT)}},
    {"steer_left", "Steer left", {KEY(LEFT), KEY(A), AXIS(DOWN, LEFTX)}},
    {"steer_right", "Steer right", {KEY(RIGHT), KEY(D), AXIS(UP, LEFTX)}},
    {"handbrake", "Handbrake, or jump", {KEY(SPACE), KEY(LCTRL), BUTTON(X)}},
    {"nitro", "Nitro, or item", {KEY(LSHIFT), KEY(RSHIFT), BUTTON(A)}},
    {"shift_up", "Shift up, or ability", {KEY(X), KEY(PERIOD), BUTTON(RIGHTSHOULDER)}},
    {"shift_down", "Shift down", {KEY(Z), KEY(COMMA), BUTTON(LEFTSHOULDER)}},
    {"respawn", "Respawn", {KEY(R), NO_KEY, BUTTON(Y)}},
    {"look_back", "Look back", {KEY(B), KEY(RCTRL), BUTTON(B)}},
    {"camera", "Camera", {KEY(C), NO_KEY, BUTTON(DPAD_UP)}},
    {"restart", "Restart", {KEY(RETURN), KEY(KP_ENTER), BUTTON(BACK)}},
    {"pause", "Pause", {KEY(ESCAPE), NO_KEY, BUTTON(START)}},
    {"door", "City: get in or out", {KEY(F), NO_KEY, BUTTON(Y)}},
    {"use", "City: use, or skip", {KEY(E), KEY(RETURN), BUTTON(DPAD_RIGHT)}},
    {"map", "City: map", {KEY(M), KEY(TAB), BUTTON(BACK)}},
    {"horn", "City: horn", {KEY(H), NO_KEY, BUTTON(LEFTSTICK)}},
    {"taxi", "City: call a taxi", {KEY(T), NO_KEY, BUTTON(DPAD_LEFT)}},
    {"autopilot", "City: autopilot", {KEY(G), NO_KEY, BUTTON(DPAD_DOWN)}},
    {"recover", "City: back on the road", {KEY(R), NO_KEY, BUTTON(RIGHTSTICK)}},
};

static const Field FEEL_FIELDS[] = {
    FIELD(Bindings, stick_dead_zone, FIELD_FLOAT, .max = MAX_DEAD_ZONE, .fallback = {0.1f}),
    FIELD(Bindings, trigger_dead_zone, FIELD_FLOAT, .max = MAX_DEAD_ZONE, .fallback = {0.05f}),
    FIELD(Bindings, stick_response, FIELD_FLOAT, .min = MIN_RESPONSE, .max = MAX_RESPONSE,
          .fallback = {2}),
    FIELD(Bindings, rumble, FIELD_FLOAT, .max = 1, .fallback = {1}),
    {0},
};
static const Schema FEEL_SCHEMA = {"controls", sizeof(Bindings), FEEL_FIELDS};

static void bind_defaults(Bindings *bindings) {
    for (Action action = 0; action < ACTION_COUNT; action++)
        memcpy(bindings->of[action], ACTIONS[action].defaults, sizeof bindings->of[action]);
}

Bindings bindings_default(void) {
    Bindings bindings;
    fields_set_defaults(&FEEL_SCHEMA, &bindings);
    bind_defaults(&bindings);
    return bindings;
}

bool binding_equal(Binding a, Binding b) {
    return a.kind == b.kind && a.code == b.code;
}

static bool is_for_races_alone(Action action) {
    return action == ACTION_RESPAWN || action == ACTION_RESTART;
}

static bool can_share(Action a, Action b) {
    return (is_for_races_alone(a) && b >= ACTION_DOOR) ||
           (is_for_races_alone(b) && a >= ACTION_DOOR);
}

/* Gives `new` to every action that has `old` and cannot share it with `taker`. Returns the first.
 */
static Action take_away(Bindings *bindings, Action taker, Binding old, Binding new) {
    Action found = ACTION_COUNT;
    for (Action action = 0; old.kind != BOUND_TO_NOTHING && action < ACTION_COUNT; action++)
        for (BindingSlot slot = 0; slot < SLOT_COUNT && !can_share(action, taker); slot++)
            if (binding_equal(bindings->of[action][slot], old)) {
                bindings->of[action][slot] = new;
                found = found == ACTION_COUNT ? action : found;
            }
    return found;
}

Action bindings_assign(Bindings *bindings, Action action, BindingSlot slot, Binding binding) {
    Bindings before = *bindings;
    Binding freed = bindings->of[action][slot];
    Action other = take_away(bindings, action, binding, freed);
    /* Whichever shared the freed control goes along, if it cannot share with the new owner. */
    for (Action third = 0; other != ACTION_COUNT && third < ACTION_COUNT; third++)
        for (BindingSlot at = 0; at < SLOT_COUNT; at++)
            if (freed.kind != BOUND_TO_NOTHING && binding_equal(before.of[third][at], freed) &&
                can_share(third, action) && !can_share(third, other))
                bindings->of[third][at] = binding;
    bindings->of[action][slot] = binding;
    return other == action ? ACTION_COUNT : other;
}

static Binding key_called(const char *name) {
    SDL_Scancode key = SDL_GetScancodeFromName(name);
    return key == SDL_SCANCODE_UNKNOWN ? (Binding){0} : (Binding){BOUND_TO_KEY, key};
}

static Binding pad_control_called(const char *name) {
    SDL_GameControllerButton button = SDL_GameControllerGetButtonFromString(name);
    SDL_GameControllerAxis axis = SDL_GameControllerGetAxisFromString(name);
    if (button != SDL_CONTROLLER_BUTTON_INVALID)
        return (Binding){BOUND_TO_BUTTON, button};
    if (axis != SDL_CONTROLLER_AXIS_INVALID)
        return (Binding){name[0] == '-' ? BOUND_TO_AXIS_DOWN : BOUND_TO_AXIS_UP, axis};
    return (Binding){0};
}

static bool read_slot(const json_t *json, Action action, BindingSlot slot, Bindings *bindings,
                      Error *err) {
    const char *name = json ? json_string_value(json) : "";
    const char *expected = slot == SLOT_PAD ? "a pad's control, such as \"a\" or \"-leftx\""
                                            : "a key's name, such as \"W\" or \"Left Shift\"";
    if (!name)
        return error_set(err, "expected %s, in quotes", expected);
    Binding binding = slot == SLOT_PAD ? pad_control_called(name) : key_called(name);
    if (name[0] && binding.kind == BOUND_TO_NOTHING)
        return error_set(err, "\"%s\" is not %s", name, expected);
    /* The player's choice wins over a default that has the same key. */
    take_away(bindings, action, binding, (Binding){0});
    bindings->of[action][slot] = binding;
    return true;
}

static bool read_keys(const json_t *json, Action action, Bindings *bindings, Error *err) {
    if (json_array_size(json) > KEY_SLOTS)
        return error_set(err, "an action has at most %d keys", KEY_SLOTS);
    const json_t *first = json_is_array(json) ? json_array_get(json, 0) : json;
    return read_slot(first, action, SLOT_KEY, bindings, err) &&
           read_slot(json_array_get(json, 1), action, SLOT_SECOND_KEY, bindings, err);
}

static const json_t *given_at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static bool read_actions(const json_t *keys, const json_t *pad, Bindings *bindings, Error *err) {
    if ((keys && !json_is_object(keys)) || (pad && !json_is_object(pad)))
        return error_set(err, "controls.keys and controls.pad must be objects, in { }");
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const char *name = ACTIONS[action].key;
        if (given_at(keys, name) && !read_keys(given_at(keys, name), action, bindings, err))
            return error_wrap(err, "controls.keys.%s", name);
        if (given_at(pad, name) && !read_slot(given_at(pad, name), action, SLOT_PAD, bindings, err))
            return error_wrap(err, "controls.pad.%s", name);
    }
    return true;
}

bool bindings_from_json(const json_t *json, Bindings *bindings, Error *err) {
    Bindings read = *bindings = bindings_default();
    if (!json || json_is_null(json))
        return true;
    if (!fields_from_json(&FEEL_SCHEMA, json, &read, &(JsonLoader){.allow_unknown_keys = true},
                          err))
        return error_wrap(err, "controls");
    bind_defaults(&read);
    if (!read_actions(given_at(json, "keys"), given_at(json, "pad"), &read, err))
        return false;
    *bindings = read;
    return true;
}

static json_t *binding_to_json(Binding binding) {
    if (binding.kind == BOUND_TO_NOTHING)
        return json_string("");
    if (binding.kind == BOUND_TO_KEY)
        return json_string(SDL_GetScancodeName(binding.code));
    if (binding.kind == BOUND_TO_BUTTON)
        return json_string(SDL_GameControllerGetStringForButton(binding.code));
    return json_sprintf("%c%s", binding.kind == BOUND_TO_AXIS_UP ? '+' : '-',
                        SDL_GameControllerGetStringForAxis(binding.code));
}

static json_t *object_within(json_t *parent, const char *key) {
    if (!json_is_object(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}

json_t *bindings_to_json(const Bindings *bindings, const json_t *stored) {
    json_t *json = json_is_object(stored) ? json_deep_copy(stored) : json_object();
    for (const Field *field = FEEL_FIELDS; field->key; field++)
        json_object_set_new(json, field->key,
                            field_to_json(field, (const char *)bindings + field->offset, false));
    json_t *keys = object_within(json, "keys"), *pad = object_within(json, "pad");
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const Binding *slots = bindings->of[action];
        json_object_set_new(keys, ACTIONS[action].key,
                            json_pack("[oo]", binding_to_json(slots[SLOT_KEY]),
                                      binding_to_json(slots[SLOT_SECOND_KEY])));
        json_object_set_new(pad, ACTIONS[action].key, binding_to_json(slots[SLOT_PAD]));
    }
    return json;
}

const char *action_title(Action action) {
    return ACTIONS[action].title;
}

static const char *key_label(SDL_Scancode key) {
    static const char *const LABELS[SDL_SCANCODE_KP_ENTER + 1] = {
        [SDL_SCANCODE_UP] = "\u2191",    [SDL_SCANCODE_DOWN] = "\u2193",
        [SDL_SCANCODE_LEFT] = "\u2190",  [SDL_SCANCODE_RIGHT] = "\u2192",
        [SDL_SCANCODE_RETURN] = "Enter", [SDL_SCANCODE_ESCAPE] = "Esc",
    };
    if (key < COUNT_OF(LABELS) && LABELS[key])
        return LABELS[key];
    const char *on_this_layout = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    return on_this_layout[0] ? on_this_layout : SDL_GetScancodeName(key);
}

static const char *label_of(Binding binding) {
    static const char *const BUTTONS[] = {
        "A",           "B",  "X",  "Y",  "Back",         "Guide",        "Start",
        "L3",          "R3", "LB", "RB", "D-pad \u2191", "D-pad \u2193", "D-pad \u2190",
        "D-pad \u2192"};
    static const char *const AXES[SDL_CONTROLLER_AXIS_MAX][2] = {
        {"Stick \u2192", "Stick \u2190"},
        {"Stick \u2193", "Stick \u2191"},
        {"Right stick \u2192", "Right stick \u2190"},
        {"Right stick \u2193", "Right stick \u2191"},
        {"LT", "LT"},
        {"RT", "RT"}};
    if (binding.kind == BOUND_TO_NOTHING)
        return "";
    if (binding.kind == BOUND_TO_KEY)
        return key_label(binding.code);
    if (binding.kind != BOUND_TO_BUTTON)
        return AXES[binding.code][binding.kind == BOUND_TO_AXIS_DOWN];
    return (size_t)binding.code < COUNT_OF(BUTTONS)
               ? BUTTONS[binding.code]
               : SDL_GameControllerGetStringForButton(binding.code);
}

BindingName binding_name(Binding binding) {
    BindingName name;
    text_store(name.text, sizeof name.text, label_of(binding));
    return name;
}

BindingName action_binding_name(const Bindings *bindings, Action action, bool on_pad) {
    const Binding *slots = bindings->of[action];
    BindingSlot key = slots[SLOT_KEY].kind == BOUND_TO_NOTHING ? SLOT_SECOND_KEY : SLOT_KEY;
    return binding_name(slots[on_pad ? SLOT_PAD : key]);
}
