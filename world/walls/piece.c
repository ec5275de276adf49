/* Cutting pieces of wall along a line. */
#include "world/walls/piece.h"

static struct piece_line line_between(struct point from, struct point to)
{
    int x = fixed_whole(from.x), y = fixed_whole(from.y);
    return (struct piece_line){x, y, fixed_whole(to.x) - x, fixed_whole(to.y) - y};
}

struct piece piece_between(struct point from, struct point to, int wall, enum wall_side side)
{
    const struct point ends[2] = {from, to};
    return (struct piece){
        .from = ends[side],
        .to = ends[!side],
        .line = line_between(from, to),
        .wall = wall,
        .side = side,
        .rank = PIECE_UNRANKED,
        .settled = side == WALL_BACK, /* the front offers the same line */
    };
}

struct cutter cutter_along(struct piece_line line, enum piece_grid grid)
{
    struct cutter cutter = {.line = line, .grid = grid};
    int64_t on_line = cutter_cross(&cutter, (struct point){FIXED(line.x), FIXED(line.y)});
    /* Twice what rounding a point to the fine grid can add, yet less than any whole point that is
     * off the line will show. */
    int margin = int_abs(line.dx) + int_abs(line.dy);
    cutter.low = on_line - margin;
    cutter.high = on_line + margin;
    return cutter;
}

enum wall_side cutter_side_faced(const struct cutter *cutter, const struct piece *piece)
{
    bool opposed = cutter->line.dx * piece->line.dx + cutter->line.dy * piece->line.dy < 0;
    return opposed ^ piece->side;
}

/* `start` + `run` * `part` / `whole`, to the nearest step of the grid. */
static fixed point_along(int start, int run, int64_t part, int64_t whole, enum piece_grid grid)
{
    int steps_in_unit = grid == PIECE_FINE ? FIXED_ONE : 1;
    int64_t scaled = int_abs(run) * (part < 0 ? -part : part) * steps_in_unit;
    int64_t divisor = whole < 0 ? -whole : whole;
    fixed distance = (fixed)((scaled + divisor / 2) / divisor) * (FIXED_ONE / steps_in_unit);
    return FIXED(start) + (run < 0 ? -distance : distance);
}

static struct point crossing(const struct cutter *cutter, struct piece_line line)
{
    struct piece_line cut = cutter->line;
    int64_t part = (int64_t)cut.dx * (cut.y - line.y) - (int64_t)cut.dy * (cut.x - line.x);
    int64_t whole = (int64_t)cut.dx * line.dy - (int64_t)cut.dy * line.dx;
    return (struct point){point_along(line.x, line.dx, part, whole, cutter->grid),
                          point_along(line.y, line.dy, part, whole, cutter->grid)};
}

void cutter_cut(const struct cutter *cutter, const struct piece *piece, struct piece parts[2])
{
    enum wall_side first = cutter_place_point(cutter, piece->from) == PIECE_LEFT;
    parts[WALL_FRONT] = parts[WALL_BACK] = *piece;
    struct point cut = crossing(cutter, piece->line);
    parts[first].to = parts[!first].from = cut;

    /* A rank holds for the place where most of the wall is. */
    bool first_is_shorter =
        piece_rough_length(piece->from, cut) < piece_rough_length(cut, piece->to);
    parts[first_is_shorter ? first : !first].rank = PIECE_UNRANKED;

    for (int side = WALL_FRONT; side <= WALL_BACK && cutter->grid == PIECE_WHOLE; side++) {
        parts[side].line = line_between(parts[side].from, parts[side].to);
        parts[side].settled = false; /* it may have turned a little */
    }
}

int piece_rough_length(struct point from, struct point to)
{
    int across = fixed_whole(int_abs(to.x - from.x));
    int up = fixed_whole(int_abs(to.y - from.y));
    return int_max(across, up) + int_min(across, up) / 2;
}

int piece_distance(int dx, int dy)
{
    uint64_t square = (uint64_t)((int64_t)dx * dx + (int64_t)dy * dy);
    return (int)(int_root(4 * square) + 1) / 2;
}
