/* Finds the texels, the scale and the shade for each column of a wall or of the sky. */
#include "render/sector/frame.h"

enum {
    STEP_BITS = 20,
    SKY_COLUMN_BITS = 22, /* 1024 columns to the turn */
    SKY_HORIZON = 100,    /* the sky's row that is level with the eye */
};

/* In the column whose ray has the products `facing` and `sliding`, the wall is gap / facing deep,
 * and the ray meets it depth * sliding along from the point nearest the eye. */
struct mapping {
    const struct picture *picture;
    const struct light_ramp *ramp;
    struct ray_product facing, sliding;
    int64_t reach;        /* over facing, gives texels to a row in STEP_BITS */
    int32_t least_facing; /* for that quotient to fit */
    int32_t near_gain;    /* times facing, gives nearness */
    int32_t foot;         /* the texel nearest the eye, in SLIDE_BITS */
};

/* `sliding` is scaled by focal_y / 2^SLIDE_SHIFT, so that its product with the step, which is
 * depth / focal_y, is the distance slid. */
enum { SLIDE_SHIFT = 12, SLIDE_BITS = RAY_BITS - SLIDE_SHIFT + STEP_BITS - 24 };

/* Walls that run east to west are darker and those that run north to south lighter, so that
 * corners show. */
static int contrast(const struct line *line)
{
    return line->dy == 0 ? -1 : line->dx == 0;
}

static inline struct mapping map_wall(const struct sector_renderer *renderer,
                                      const struct wall_view *view, picture_id id)
{
    const struct camera *camera = &renderer->camera;
    const struct segment *segment = view->segment;
    const struct segment_facts *facts =
        &renderer->facts[segment - renderer->scene->level->segments];
    struct ray_product sliding = camera_rays(camera, facts->along);
    distance foot = -camera_along(camera, facts->along, facts->anchor.x, facts->anchor.y);
    enum { FOCAL_SHIFT = FIXED_BITS + SLIDE_SHIFT };

    struct mapping mapping;
    mapping.picture = frame_picture(renderer, id);
    mapping.ramp = lighting_ramp(&renderer->lighting, segment->front, contrast(segment->line));
    mapping.facing = view->facing;
    mapping.sliding.first = (int32_t)((int64_t)sliding.first * camera->focal_y >> FOCAL_SHIFT);
    mapping.sliding.step = (int32_t)((int64_t)sliding.step * camera->focal_y >> FOCAL_SHIFT);
    mapping.reach = (int64_t)view->gap * camera->row_height
                    << (RAY_BITS + STEP_BITS - DISTANCE_BITS - DIRECTION_BITS);
    mapping.least_facing = (int32_t)(mapping.reach >> 31) + 1;
    mapping.near_gain = (LIGHT_NEAR << (DISTANCE_BITS + 34 - RAY_BITS)) / view->gap;
    mapping.foot = (foot >> (DISTANCE_BITS - SLIDE_BITS)) +
                   (segment->line->sides[segment->side]->x_offset >> (FIXED_BITS - SLIDE_BITS));
    return mapping;
}

static inline int repeat(int texel, int width)
{
    if ((width & (width - 1)) == 0)
        return texel & (width - 1);
    texel %= width;
    return texel < 0 ? texel + width : texel;
}

struct mapped_column {
    int texel;
    fixed step;
    const uint8_t *shade;
};

static inline struct mapped_column map_column(const struct mapping *mapping, int x)
{
    int32_t facing = int_max(ray_product_at(mapping->facing, x), mapping->least_facing);
    int32_t step = int_narrow_divide(mapping->reach, facing);
    int32_t slid = (int32_t)((int64_t)ray_product_at(mapping->sliding, x) * step >> 24);
    return (struct mapped_column){
        repeat((mapping->foot + slid) >> SLIDE_BITS, mapping->picture->width),
        step >> (STEP_BITS - FIXED_BITS),
        light_at_nearness(mapping->ramp, high_product(facing, mapping->near_gain) >> 2),
    };
}

/* The texel that is level with the eye. */
static fixed texel_at_horizon(const struct sector_renderer *renderer, const struct wall_view *view,
                              fixed top)
{
    return top - renderer->camera.z + view->segment->line->sides[view->segment->side]->y_offset;
}

void texture_wall(struct sector_renderer *renderer, const struct wall_view *view,
                  struct columns columns, const struct run *runs, picture_id id, fixed top)
{
    struct mapping mapping = map_wall(renderer, view, id);
    const uint8_t *texels = mapping.picture->texels;
    int height = mapping.picture->height, horizon = renderer->camera.horizon;
    top = texel_at_horizon(renderer, view, top);

    painter_begin(&renderer->painter, height, false);
    for (int x = columns.left; x < columns.right; x++) {
        struct run run = *runs++;
        if (run.top == run.bottom)
            continue;
        struct mapped_column column = map_column(&mapping, x);
        painter_add(&renderer->painter, x, run, texels + column.texel * height, column.shade,
                    top + (run.top - horizon) * column.step, column.step);
    }
    painter_flush(&renderer->painter);
}

void texture_opening(struct sector_renderer *renderer, const struct occluder *occluder,
                     struct columns columns)
{
    const struct segment *segment = occluder->view.segment;
    const struct sector *front = segment->front, *back = segment->back;
    struct mapping mapping =
        map_wall(renderer, &occluder->view, segment->line->sides[segment->side]->middle);
    const struct picture *picture = mapping.picture;
    fixed top = texel_at_horizon(renderer, &occluder->view,
                                 segment->line->flags & LINE_LOWER_UNPEGGED
                                     ? int_max(front->floor, back->floor) + FIXED(picture->height)
                                     : int_min(front->ceiling, back->ceiling));

    painter_begin(&renderer->painter, picture->height, true);
    for (int x = columns.left; x < columns.right; x++) {
        struct run *window = &renderer->runs.items[occluder->opening + x - occluder->columns.left];
        if (window->top == window->bottom)
            continue;
        struct mapped_column column = map_column(&mapping, x);
        fixed scale = (fixed)(UINT32_MAX / (uint32_t)int_max(column.step, 2));
        struct run run = frame_rows_showing(
            &renderer->camera, *window, picture->extents[column.texel], top, column.step, scale);
        window->top = window->bottom;
        if (run.top != run.bottom)
            painter_add(&renderer->painter, x, run,
                        picture->texels + column.texel * picture->height, column.shade,
                        top + (run.top - renderer->camera.horizon) * column.step, column.step);
    }
    painter_flush(&renderer->painter);
}

void texture_sky(struct sector_renderer *renderer, struct columns columns, const struct run *runs)
{
    const struct scene *scene = renderer->scene;
    const struct picture *sky = art_picture(scene->art, scene->level->sky);
    int horizon = renderer->camera.horizon;
    fixed step = FIXED(CLASSIC_HEIGHT) / renderer->canvas->height;

    /* Looking up shows rows that the picture lacks. Its first row stands in for them, which looks
     * better than its last ones coming round again. */
    int first_row = horizon - renderer->canvas->height * SKY_HORIZON / CLASSIC_HEIGHT;

    painter_begin(&renderer->painter, sky->height, false);
    for (int x = columns.left; x < columns.right; x++) {
        struct run run = *runs++;
        int texel = (int)((scene->angle + renderer->column_angles[x]) >> SKY_COLUMN_BITS);
        const uint8_t *texels = sky->texels + repeat(texel, sky->width) * sky->height;
        const uint8_t *shade = renderer->lighting.shades[0];
        if (run.top < int_min(first_row, run.bottom)) {
            struct run above = {run.top, int_min(first_row, run.bottom)};
            painter_add(&renderer->painter, x, above, texels, shade, 0, 0);
            run.top = above.bottom;
        }
        if (run.top != run.bottom)
            painter_add(&renderer->painter, x, run, texels, shade,
                        FIXED(SKY_HORIZON) + (run.top - horizon) * step, step);
    }
    painter_flush(&renderer->painter);
}
