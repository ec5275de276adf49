/* Builds a level's segments, leaves and nodes from its lines: each side of a line is a piece for
 * the partition to cut up. */
#include "world/level.h"
#include "world/walls/partition.h"

static bool runs_too_far(const struct line *line)
{
    return int_abs(fixed_whole(line->to.x) - fixed_whole(line->from.x)) > WALL_MAX_COORDINATE ||
           int_abs(fixed_whole(line->to.y) - fixed_whole(line->from.y)) > WALL_MAX_COORDINATE;
}

static bool gather_pieces(struct partition *partition, const struct level *level,
                          const uint8_t *ranks, struct error *error)
{
    int sides = 0;
    for (int i = 0; i < level->line_count; i++)
        sides += level->lines[i].sides[WALL_BACK] ? 2 : 1;
    if (!LIST_RESERVE(&partition->pieces, sides))
        return error_set(error, "not enough memory for the tree");

    for (int i = 0; i < level->line_count; i++) {
        const struct line *line = &level->lines[i];
        if (runs_too_far(line))
            return error_set(error, "line %d runs more than %d units along an axis; cut it in two",
                             i, WALL_MAX_COORDINATE);
        for (int side = WALL_FRONT; side <= WALL_BACK && line->sides[side]; side++) {
            struct piece piece = piece_between(line->from, line->to, i, side);
            piece.rank = ranks ? ranks[i] : PIECE_UNRANKED;
            if (piece_has_length(&piece))
                partition->pieces.items[partition->pieces.count++] = piece;
        }
    }
    return partition->pieces.count || error_set(error, "no wall has any length");
}

static bool copy_tree(struct level *level, const struct partition *partition)
{
    level->root = partition->root;
    level->node_count = partition->nodes.count;
    level->leaf_count = partition->leaves.count;
    level->segment_count = partition->pieces.count;
    level->nodes = ARENA_NEW(&level->arena, struct node, level->node_count);
    level->leaves = ARENA_NEW(&level->arena, struct leaf, level->leaf_count);
    level->segments = ARENA_NEW(&level->arena, struct segment, level->segment_count);
    if (!level->nodes || !level->leaves || !level->segments)
        return false;

    for (int i = 0; i < level->node_count; i++)
        level->nodes[i] = partition->nodes.items[i].node;
    for (int i = 0; i < level->leaf_count; i++) {
        struct piece_run run = partition->leaves.items[i];
        level->leaves[i] = (struct leaf){.first_segment = run.first, .segment_count = run.count};
    }
    for (int i = 0; i < level->segment_count; i++) {
        const struct piece *piece = &partition->pieces.items[i];
        level->segments[i] = (struct segment){.from = piece->from,
                                              .to = piece->to,
                                              .line = &level->lines[piece->wall],
                                              .side = piece->side};
    }
    return true;
}

bool level_build_tree(struct level *level, const uint8_t *ranks, struct error *error)
{
    struct partition partition = {0};
    bool built =
        gather_pieces(&partition, level, ranks, error) &&
        partition_build(&partition, PIECE_FINE, error) &&
        (copy_tree(level, &partition) || error_set(error, "not enough memory for the tree"));
    partition_release(&partition);
    return built && level_check_tree(level, error);
}

const struct segment *level_longest_segment(const struct level *level, const struct leaf *leaf)
{
    const struct segment *longest = level->segments;
    for (int i = 0, most = -1; i < leaf->segment_count; i++) {
        const struct segment *segment = &level->segments[leaf->first_segment + i];
        int length = piece_rough_length(segment->from, segment->to);
        if (length > most)
            longest = segment, most = length;
    }
    return longest;
}
