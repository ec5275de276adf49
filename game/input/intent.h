/* What the player wants during one tic, free of keys and of any kind of world. Each kind of world
 * turns it into movement of its own, and ignores the actions that it has no use for. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum action {
    ACTION_NONE,
    ACTION_FORWARD,
    ACTION_BACKWARD,
    ACTION_MOVE_LEFT,
    ACTION_MOVE_RIGHT,
    ACTION_MOVE_UP,
    ACTION_MOVE_DOWN,
    ACTION_LOOK_LEFT,
    ACTION_LOOK_RIGHT,
    ACTION_LOOK_UP,
    ACTION_LOOK_DOWN,
    ACTION_ROLL_LEFT,
    ACTION_ROLL_RIGHT,
    ACTION_RUN,
    ACTION_STRAFE, /* makes sidesteps of turns */
    ACTION_USE,
    ACTION_FIRE,
    ACTION_FIRE_SECONDARY,
    ACTION_WEAPON_NEXT,
    ACTION_WEAPON_PREVIOUS,
    ACTION_WEAPON_1,
    ACTION_WEAPON_7 = ACTION_WEAPON_1 + 6,
    ACTION_MOUSE_LOOK,
    ACTION_COUNT
};

struct intent {
    bool held[ACTION_COUNT];    /* at any time during the tic, however briefly */
    bool pressed[ACTION_COUNT]; /* newly, during the tic */
    int32_t turn, pitch;        /* by mouse, leftwards and upwards, with 2^32 to the turn */
};

/* 1, 0 or -1. */
static inline int intent_axis(const struct intent *intent, enum action plus, enum action minus)
{
    return intent->held[plus] - intent->held[minus];
}

/* In any letter case, with or without Quake's '+'; ACTION_NONE if there is no such action. */
enum action action_from_name(const char *name);
const char *action_name(enum action action);
