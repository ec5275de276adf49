#include "game/input/controls.h"

/* At mousespeed 5, about 4096 counts make a whole turn. */
enum { TURN_PER_COUNT = (1 << 20) / (5 * VARIABLE_DECIMAL_ONE) + 1 };

static void press(struct controls *controls, enum key key)
{
    if (controls->down[key])
        return; /* the keyboard is repeating it */
    controls->down[key] = true;

    struct binding binding = controls->bindings.keys[key]; /* its commands may rebind the key */
    if (binding.control == CONTROL_NONE)
        console_run(controls->bindings.console, binding.text, NULL);
    else
        controls->gathered.held[binding.control] = controls->gathered.pressed[binding.control] =
            true;
}

void controls_input(struct controls *controls, const struct input *input)
{
    switch (input->kind) {
    case INPUT_PRESS:
        press(controls, input->key);
        break;
    case INPUT_RELEASE:
        controls->down[input->key] = false;
        break;
    case INPUT_MOTION:
        controls->gathered.turn -= input->right * controls->mouse_speed * TURN_PER_COUNT;
        controls->gathered.pitch -= input->down * controls->mouse_speed * TURN_PER_COUNT;
        break;
    }
}

struct intent controls_take(struct controls *controls)
{
    struct intent intent = controls->gathered;
    controls->gathered = (struct intent){0};
    for (enum key key = KEY_NONE; key < KEY_COUNT; key++) {
        if (controls->down[key])
            intent.held[controls->bindings.keys[key].control] = true;
    }
    intent.held[CONTROL_RUN] ^= controls->always_run;
    return intent;
}

static const struct variable variables[] = {
    {"mousespeed", "How far the mouse turns you", VARIABLE_DECIMAL,
     offsetof(struct controls, mouse_speed), .initial = "5", .high = 100},
    {"alwaysrun", "Run unless the run key is held", VARIABLE_SWITCH,
     offsetof(struct controls, always_run), .initial = "false"},
    {0},
};

void controls_install(struct controls *controls, struct console *console)
{
    console_add(console, NULL, variables, controls);
    bindings_install(&controls->bindings, console);
}
