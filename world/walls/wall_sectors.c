/* Two sides belong to one sector if they describe the same room, and either meet at a corner or
 * border the same leaf. They are gathered in a union-find forest. */
#include "world/walls/wall_sectors.h"

#include <stdlib.h>
#include <string.h>

#include "world/walls/piece.h"
#include "world/walls/wall_art.h"

/* The format has no light. */
enum { INDOOR_LIGHT = 192, OPEN_AIR_LIGHT = 240 };

struct member {
    const struct wall_room *room;
    int parent; /* a side of the same sector; the first of them all is its own parent */
};

struct corner {
    struct place {
        struct point point;
        struct wall_room room;
    } place;
    int side;
};

static int first_of(struct member *members, int side)
{
    while (members[side].parent != side) {
        members[side].parent = members[members[side].parent].parent;
        side = members[side].parent;
    }
    return side;
}

static void join(struct member *members, int a, int b)
{
    a = first_of(members, a), b = first_of(members, b);
    members[int_max(a, b)].parent = int_min(a, b);
}

/* Any order will do that puts equal places together. */
static int compare_corners(const void *first, const void *second)
{
    const struct corner *a = first, *b = second;
    return memcmp(&a->place, &b->place, sizeof a->place);
}

static void join_at_corners(const struct level *level, const struct wall *walls,
                            struct member *members, struct corner *corners)
{
    int count = 0;
    for (int i = 0; i < level->line_count; i++) {
        const struct line *line = &level->lines[i];
        for (int which = 0; which < wall_side_count(&walls[i]); which++) {
            int side = (int)(line->sides[which] - level->sides);
            members[side] = (struct member){&walls[i].rooms[which], side};
            corners[count++] = (struct corner){{line->from, *members[side].room}, side};
            corners[count++] = (struct corner){{line->to, *members[side].room}, side};
        }
    }
    qsort(corners, count, sizeof *corners, compare_corners);
    for (int i = 1; i < count; i++) {
        if (compare_corners(&corners[i - 1], &corners[i]) == 0)
            join(members, corners[i - 1].side, corners[i].side);
    }
}

static int side_of(const struct level *level, const struct segment *segment)
{
    return (int)(segment->line->sides[segment->side] - level->sides);
}

/* Where the walls round a leaf disagree about its room, the longest is believed. */
static int leading_side(const struct level *level, const struct leaf *leaf)
{
    int side = 0, longest = -1;
    for (int i = 0; i < leaf->segment_count; i++) {
        const struct segment *segment = &level->segments[leaf->first_segment + i];
        int length = piece_rough_length(segment->from, segment->to);
        if (length > longest)
            side = side_of(level, segment), longest = length;
    }
    return side;
}

static void join_round_leaf(const struct level *level, const struct leaf *leaf,
                            struct member *members)
{
    int leader = leading_side(level, leaf);
    for (int i = 0; i < leaf->segment_count; i++) {
        int side = side_of(level, &level->segments[leaf->first_segment + i]);
        if (memcmp(members[side].room, members[leader].room, sizeof(struct wall_room)) == 0)
            join(members, side, leader);
    }
}

static struct sector sector_of(struct level *level, const struct wall_room *room, struct art *art)
{
    if (room->floor_texture == WALL_SKY || room->ceiling_texture == WALL_SKY)
        level->sky = wall_art_sky(art);
    return (struct sector){
        .floor = FIXED(room->floor),
        .ceiling = FIXED(room->ceiling),
        .floor_picture = wall_art_texture(art, ART_FLAT, room->floor_texture),
        .ceiling_picture = wall_art_texture(art, ART_FLAT, room->ceiling_texture),
        .light = room->ceiling_texture == WALL_SKY ? OPEN_AIR_LIGHT : INDOOR_LIGHT,
    };
}

static bool make_sectors(struct level *level, struct member *members, struct art *art)
{
    int count = 0;
    for (int side = 0; side < level->side_count; side++)
        count += members[side].parent == side;
    level->sectors = ARENA_NEW(&level->arena, struct sector, count);
    if (!level->sectors)
        return false;

    for (int side = 0; side < level->side_count; side++) {
        int first = first_of(members, side);
        if (first == side) {
            level->sides[side].sector = &level->sectors[level->sector_count++];
            *level->sides[side].sector = sector_of(level, members[side].room, art);
        }
        level->sides[side].sector = level->sides[first].sector;
    }
    for (int i = 0; i < level->leaf_count; i++)
        level->leaves[i].sector = level->sides[leading_side(level, &level->leaves[i])].sector;
    return true;
}

bool wall_sectors_create(struct level *level, const struct wall *walls, struct art *art)
{
    struct arena scratch = {0};
    struct member *members = ARENA_NEW(&scratch, struct member, level->side_count);
    struct corner *corners = ARENA_NEW(&scratch, struct corner, 2 * level->side_count);
    bool made = members && corners;
    if (made) {
        join_at_corners(level, walls, members, corners);
        for (int i = 0; i < level->leaf_count; i++)
            join_round_leaf(level, &level->leaves[i], members);
        made = make_sectors(level, members, art);
    }
    arena_release(&scratch);
    return made;
}
