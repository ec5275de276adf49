#include "game/input/intent.h"

#include "base/text.h"

/* Our name for each action, then any other that is accepted. */
static const char *const names[ACTION_COUNT][2] = {
    [ACTION_NONE] = {""},
    [ACTION_FORWARD] = {"forward"},
    [ACTION_BACKWARD] = {"backward", "back"},
    [ACTION_MOVE_LEFT] = {"moveleft"},
    [ACTION_MOVE_RIGHT] = {"moveright"},
    [ACTION_MOVE_UP] = {"moveup", "jump"},
    [ACTION_MOVE_DOWN] = {"movedown"},
    [ACTION_LOOK_LEFT] = {"lookleft", "left"},
    [ACTION_LOOK_RIGHT] = {"lookright", "right"},
    [ACTION_LOOK_UP] = {"lookup"},
    [ACTION_LOOK_DOWN] = {"lookdown"},
    [ACTION_ROLL_LEFT] = {"rollleft"},
    [ACTION_ROLL_RIGHT] = {"rollright"},
    [ACTION_RUN] = {"run", "speed"},
    [ACTION_STRAFE] = {"strafe"},
    [ACTION_USE] = {"use"},
    [ACTION_FIRE] = {"fireprimary", "attack"},
    [ACTION_FIRE_SECONDARY] = {"firesecondary"},
    [ACTION_WEAPON_NEXT] = {"weaponnext", "weapnext"},
    [ACTION_WEAPON_PREVIOUS] = {"weaponprev", "weapprev"},
    [ACTION_WEAPON_1] = {"weapon1"},
    {"weapon2"},
    {"weapon3"},
    {"weapon4"},
    {"weapon5"},
    {"weapon6"},
    {"weapon7"},
    [ACTION_MOUSE_LOOK] = {"quickmouselook", "mlook"},
};

enum action action_from_name(const char *name)
{
    name += name[0] == '+';
    for (enum action action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        const char *other = names[action][1];
        if (text_equal(name, names[action][0]) || (other && text_equal(name, other)))
            return action;
    }
    return ACTION_NONE;
}

const char *action_name(enum action action)
{
    return names[action][0];
}
