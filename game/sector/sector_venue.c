/* The venue for WADs and wall lists: the simulation of game/rules, seen by the sector renderer. */
#include "game/app.h"
#include "game/sector/steering.h"
#include "game/sector/view.h"

struct sector_venue {
    struct venue venue;
    const struct display *display;
    int display_generation; /* that the view fits */

    struct content *content;
    struct game *game;
    struct steering steering;
    struct view view;
};

static bool takes(enum content_kind kind)
{
    return kind == CONTENT_IWAD || kind == CONTENT_PWAD || kind == CONTENT_WALL_MAP ||
           kind == CONTENT_WALL_BSP;
}

static struct venue *open_files(struct app *app, const char *const *paths, int count,
                                struct error *error)
{
    struct content *content = view_open_content(paths, count, error);
    if (!content)
        return NULL;
    struct sector_venue *self = platform_allocate(sizeof *self);
    if (!self) {
        content_close(content);
        error_set(error, "%s: not enough memory to play it", paths[0]);
        return NULL;
    }
    *self = (struct sector_venue){
        .venue = {&sector_venue_kind, .palette = art_palette(content_art(content))},
        .display = &app->display,
        .content = content,
    };
    return &self->venue;
}

static void close_files(struct venue *venue)
{
    struct sector_venue *self = (struct sector_venue *)venue;
    view_release(&self->view);
    game_destroy(self->game);
    content_close(self->content);
    platform_free(self);
}

static bool has_level(const struct venue *venue, const char *name)
{
    return content_find_level(((const struct sector_venue *)venue)->content, name) >= 0;
}

static bool start(struct venue *venue, const char *level, struct error *error)
{
    struct sector_venue *self = (struct sector_venue *)venue;
    game_destroy(self->game);
    self->game = view_start_game(self->content, level, error);
    self->steering = (struct steering){0};
    self->view.entered = false;
    return self->game != NULL;
}

static bool tic(struct venue *venue, const struct intent *intent, struct error *error)
{
    struct sector_venue *self = (struct sector_venue *)venue;
    struct game *game = self->game;
    int viewer = game->setup.viewer;
    struct player_command commands[PLAYER_LIMIT] = {0};
    commands[viewer] = steering_command(&self->steering, intent, &game->players[viewer]);
    if (!game_tick(game, commands, error))
        return false;

    for (int i = 0; i < game->events.count; i++) {
        if (game->events.items[i].kind == EVENT_LEVEL_BEGAN)
            self->view.entered = false;
    }
    return true;
}

static bool draw(struct venue *venue, fixed fraction, struct error *error)
{
    (void)fraction;
    struct sector_venue *self = (struct sector_venue *)venue;
    const struct display *display = self->display;
    if (self->display_generation != display->generation) {
        view_release(&self->view);
        self->view = (struct view){.canvas = &display->canvas, .cpu = display->cpu};
        self->display_generation = display->generation;
    }
    venue->tint = player_tint(&self->game->players[self->game->setup.viewer]);
    struct scene scene = view_scene(self->game);
    return view_draw(&self->view, &scene, display->canvas.height, error);
}

static int nearest_whole(fixed value)
{
    return fixed_whole(value + FIXED_ONE / 2);
}

static struct venue_place where(const struct venue *venue)
{
    struct scene scene = view_scene(((const struct sector_venue *)venue)->game);
    return (struct venue_place){nearest_whole(scene.x), nearest_whole(scene.y),
                                nearest_whole(scene.z), angle_to_degrees(scene.angle)};
}

const struct venue_kind sector_venue_kind = {
    .takes = takes,
    .open = open_files,
    .close = close_files,
    .has_level = has_level,
    .start = start,
    .tic = tic,
    .draw = draw,
    .where = where,
};
