/* An outing, as the main loop sees it. */
#include "game/polygon/visit.h"

#include "base/report.h"
#include "game/polygon/body.h"
#include "game/ui/theme.h"
#include "world/polygon/file.h"

enum {
    NOTICE_TICS = 3 * PACE_TICS_PER_SECOND,
    USUAL = 1000,
};

static const struct {
    enum polygon_contents liquid;
    int tint;
} tints[] = {{POLYGON_LAVA, 5}, {POLYGON_SLIME, 13}, {POLYGON_WATER, 10}};

struct visit *visit_require(struct app *app, const char *command, struct error *error)
{
    if (app->play.venue && app->play.venue->kind == &polygon_venue_kind)
        return (struct visit *)app->play.venue;
    error_set(error, "%s: no brush map or triangle map is being played", command);
    return NULL;
}

/* ---- Finding worlds ---- */

static void world_file_name(const char *name, char file[FILE_PATH_SIZE])
{
    text_copy(file, FILE_PATH_SIZE - sizeof POLYGON_EXTENSION, file_name(name));
    if (text_ends_with(file, ".map") || text_ends_with(file, POLYGON_EXTENSION))
        *strrchr(file, '.') = '\0';
    memcpy(file + strlen(file), POLYGON_EXTENSION, sizeof POLYGON_EXTENSION);
}

bool visit_file_is_named(const char *path, const char *name)
{
    char own[FILE_PATH_SIZE], wanted[FILE_PATH_SIZE];
    world_file_name(path, own);
    world_file_name(name, wanted);
    return text_equal(own, wanted);
}

static const char *path_among_given(const struct visit *visit, const char *name)
{
    for (int i = 0; i < visit->path_count; i++) {
        if (visit_file_is_named(visit->paths[i], name))
            return visit->paths[i];
    }
    return NULL;
}

static bool find_world(const struct visit *visit, const char *name, char path[FILE_PATH_SIZE])
{
    const char *given = path_among_given(visit, name);
    char file[FILE_PATH_SIZE], folder[FILE_PATH_SIZE];
    world_file_name(name, file);
    file_folder(visit->path, folder);
    return given ? text_copy(path, FILE_PATH_SIZE, given)
                 : file_find(folder, file, path) || library_find(&visit->app->library, file, path);
}

/* ---- Lifetime ---- */

static bool takes(enum content_kind kind)
{
    return kind == CONTENT_WORLD;
}

static void unload(struct visit *visit)
{
    polygon_renderer_destroy(visit->renderer);
    outing_end(&visit->outing);
    polygon_world_destroy(visit->world);
    visit->renderer = NULL;
    visit->world = NULL;
}

static void close_files(struct venue *venue)
{
    struct visit *visit = (struct visit *)venue;
    unload(visit);
    sound_close(visit->app->sound);
    arena_release(&visit->arena);
}

static struct venue *open_files(struct app *app, const char *const *paths, int count,
                                struct error *error)
{
    if (!platform_has_fpu()) {
        error_set(error, "%s: true 3D levels need a floating-point unit, which this machine lacks",
                  paths[0]);
        return NULL;
    }
    struct arena arena = {0};
    struct visit *visit = ARENA_NEW(&arena, struct visit, 1);
    const char **kept = ARENA_NEW(&arena, const char *, count);
    int copied = 0;
    while (kept && copied < count &&
           (kept[copied] = arena_text(&arena, paths[copied], strlen(paths[copied]))))
        copied++;
    if (!visit || copied < count) {
        arena_release(&arena);
        error_set(error, "%s: not enough memory to play it", paths[0]);
        return NULL;
    }
    visit->venue.kind = &polygon_venue_kind;
    visit->app = app;
    visit->arena = arena;
    visit->paths = kept;
    visit->path_count = count;
    sound_open(app->sound, NULL, paths[0]);
    return &visit->venue;
}

/* A map writes a new line as a backslash and an n. */
static void show_notice(struct visit *visit, const char *text)
{
    text_copy(visit->notice, sizeof visit->notice, text);
    for (char *c = visit->notice; *c; c++) {
        if (c[0] == '\\' && c[1] == 'n')
            c[0] = c[1] = ' ';
    }
    visit->notice_tics = NOTICE_TICS;
}

static bool load(struct visit *visit, const char *path, struct error *error)
{
    unload(visit); /* first, so that a small machine need not hold two worlds */
    text_copy(visit->path, sizeof visit->path, path);
    const struct polygon_world *world = visit->world = polygon_world_load(path, error);
    if (!world)
        return false;
    if (!outing_begin(&visit->outing, world, error))
        return error_prefix(error, "%s", path);
    visit->venue.palette = world->palette;
    visit->venue.level = visit->path;
    visit->notice_tics = 0;
    const char *music = world->strings + world->settings->music;
    sound_music(visit->app->sound, *music ? music : NULL, true);
    return true;
}

static bool has_level(const struct venue *venue, const char *name)
{
    return path_among_given((const struct visit *)venue, name) != NULL;
}

static bool start(struct venue *venue, const char *level, struct error *error)
{
    struct visit *visit = (struct visit *)venue;
    const char *path = level ? path_among_given(visit, level) : visit->paths[0];
    return path ? load(visit, path, error) : error_set(error, "%s: no such level", level);
}

/* ---- Tics and frames ---- */

static bool follow_exit(struct visit *visit, const char *name, struct error *error)
{
    char path[FILE_PATH_SIZE], notice[VISIT_NOTICE_SIZE];
    if (map_list_leave(visit->app))
        return true;
    if (find_world(visit, name, path)) {
        log_line("entering %s", path);
        return load(visit, path, error);
    }
    text_format(notice, sizeof notice, "This way leads to %s, which is not on the disk", name);
    show_notice(visit, *name ? notice : "This is the end of the level");
    return true;
}

static struct mouse_swing swing_of(const struct controls *controls, const struct intent *intent)
{
    bool looks = controls->mouse_look != intent->held[CONTROL_MOUSE_LOOK];
    return (struct mouse_swing){intent->held[CONTROL_STRAFE] ? 0 : intent->turn,
                                looks ? intent->pitch : 0};
}

/* The mouse must not lag: all of its swing in the last tic is shown, and any since. */
static void catch_up_with_mouse(const struct visit *visit, fixed fraction,
                                struct space_attitude *attitude)
{
    struct intent intent = controls_peek(&visit->app->controls);
    struct mouse_swing ahead = swing_of(&visit->app->controls, &intent);
    fixed unshown = FIXED_ONE - fraction;
    attitude->yaw += (angle)fixed_multiply(visit->swing.turn, unshown) + (angle)ahead.turn;
    body_tilt(attitude, (int64_t)fixed_multiply(visit->swing.pitch, unshown) + ahead.pitch);
}

static bool tic(struct venue *venue, const struct intent *intent, struct error *error)
{
    struct visit *visit = (struct visit *)venue;
    struct outing *outing = &visit->outing;
    const struct polygon_preferences *chosen = &visit->app->polygon_preferences;
    const struct controls *controls = &visit->app->controls;
    struct outing_manner manner = {
        .flying = chosen->flying,
        .ghostly = chosen->ghostly,
        .mouse_look = controls->mouse_look,
        .move_speed = controls->move_speed * USUAL / CONTROLS_USUAL_MOVE_SPEED,
        .turn_speed = controls->turn_speed * USUAL / CONTROLS_USUAL_TURN_SPEED,
    };
    outing->message = outing->next_map = NULL;
    outing_tic(outing, intent, &manner);
    visit->swing = swing_of(controls, intent);

    visit->notice_tics -= visit->notice_tics > 0;
    if (outing->message)
        show_notice(visit, outing->message);
    return !outing->next_map || follow_exit(visit, outing->next_map, error);
}

static bool fit_renderer(struct visit *visit, struct error *error)
{
    const struct display *display = &visit->app->display;
    if (visit->renderer && visit->display_generation == display->generation)
        return true;
    polygon_renderer_destroy(visit->renderer);
    visit->renderer = polygon_renderer_create(visit->world, &display->canvas, display->cpu, error);
    visit->display_generation = display->generation;
    if (visit->renderer) {
        report_withdraw("polygons");
        report_add("polygons", "%s drawers", cpu_name(polygon_renderer_cpu(visit->renderer)));
    }
    return visit->renderer != NULL;
}

static bool draw(struct venue *venue, fixed fraction, struct error *error)
{
    struct visit *visit = (struct visit *)venue;
    struct polygon_scene scene = outing_scene(&visit->outing, fraction);
    if (fraction < FIXED_ONE)
        catch_up_with_mouse(visit, fraction, &scene.attitude);
    scene.unlit = !visit->app->polygon_preferences.lights;
    if (!fit_renderer(visit, error) || !polygon_renderer_draw(visit->renderer, &scene, error))
        return error_prefix(error, "%s", visit->path);

    venue->tint = 0;
    for (int i = 0; i < COUNT_OF(tints) && !venue->tint; i++)
        venue->tint = visit->outing.body.eye_contents & tints[i].liquid ? tints[i].tint : 0;
    if (visit->notice_tics > 0) {
        struct theme theme = theme_for(&visit->app->display.canvas, venue->palette);
        theme_footer(&theme, visit->notice, THEME_TEXT);
    }
    return true;
}

static struct venue_place where(const struct venue *venue)
{
    struct pose pose = outing_pose(&((const struct visit *)venue)->outing);
    const float *eye = pose.eye.at;
    return (struct venue_place){(int)space_round(eye[0]), (int)space_round(eye[1]),
                                (int)space_round(eye[2]), angle_to_degrees(pose.attitude.yaw)};
}

const struct venue_kind polygon_venue_kind = {
    .takes = takes,
    .open = open_files,
    .close = close_files,
    .has_level = has_level,
    .start = start,
    .tic = tic,
    .draw = draw,
    .where = where,
};
