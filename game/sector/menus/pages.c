#include "game/sector/menus/pages.h"

#include <string.h>

#include "game/app.h"
#include "game/sector/saves.h"

enum { ADVERTISED_EPISODES = 3, MOST_EPISODES = 6 };

static const char *phrase(const struct session *session, enum phrase which)
{
    return wording_text(&session->wording, which);
}

static void report(struct session *session, const struct error *error)
{
    log_line("%s", error->message);
    game_menu_tell(session, error->message);
}

/* ---- A new game ---- */

static bool has_episode(const struct session *session, int episode)
{
    char name[LEVEL_NAME_SIZE];
    level_number_name((struct level_number){episode, 1}, EDITION_ULTIMATE, name);
    return content_find_level(session->content, name) >= 0;
}

static bool offers_episodes(const struct session *session)
{
    return !edition_is_sequel(edition_of(session->content)) && has_episode(session, 1);
}

static void fill_episodes(struct session *session, struct menu *list)
{
    for (int episode = 1; episode <= MOST_EPISODES; episode++) {
        char label[MENU_LABEL_SIZE], patch[MENU_NOTE_SIZE];
        text_format(label, sizeof label, "Episode %d", episode);
        text_format(patch, sizeof patch, "M_EPI%d", episode);
        if (episode <= ADVERTISED_EPISODES || has_episode(session, episode))
            menu_add(list, label, patch, episode);
    }
}

static void choose_episode(struct session *session, int episode)
{
    session->menu.episode = episode;
    if (has_episode(session, episode))
        game_menu_open(session, PAGE_SKILL);
    else
        game_menu_tell(session, phrase(session, PHRASE_NO_SUCH_EPISODE));
}

static void fill_skills(struct session *session, struct menu *list)
{
    static const char *const patches[] = {"M_JKILL", "M_ROUGH", "M_HURT", "M_ULTRA", "M_NMARE"};
    static const char *const labels[] = {"1 Gentle", "2 Easy", "3 Fair", "4 Hard", "5 Unfair"};
    for (int skill = 0; skill < SKILL_COUNT; skill++)
        menu_add(list, labels[skill], patches[skill], skill);
    session->menu.cursors[PAGE_SKILL] = session->app->sector_settings.skill - 1;
}

static void begin_game(struct session *session, enum skill skill)
{
    char level[LEVEL_NAME_SIZE];
    struct level_number first = {int_max(session->menu.episode, 1), 1};
    level_number_name(first, edition_of(session->content), level);
    session->app->sector_settings.skill = (int)skill + 1;
    struct game_setup setup =
        session_setup(session, content_find_level(session->content, level) >= 0 ? level : NULL);
    struct error error;
    game_menu_close(session);
    if (!session_begin(session, &setup, &error))
        report(session, &error);
}

static void begin_nightmare(struct session *session)
{
    begin_game(session, SKILL_NIGHTMARE);
}

static void choose_skill(struct session *session, int skill)
{
    if (skill == SKILL_NIGHTMARE)
        game_menu_ask(session, phrase(session, PHRASE_ASK_NIGHTMARE), begin_nightmare);
    else
        begin_game(session, skill);
}

/* ---- Saved games. An item's note is EMPTY or nothing. ---- */

#define EMPTY "-"

static void fill_save_slots(struct session *session, struct menu *list)
{
    for (int slot = 1; slot <= SAVES_SLOTS; slot++) {
        char title[SAVE_TITLE_SIZE];
        bool used = saves_title(session, slot, title);
        menu_add(list, used ? title : phrase(session, PHRASE_EMPTY_SLOT), used ? "" : EMPTY, slot);
    }
}

static void fill_load_slots(struct session *session, struct menu *list)
{
    fill_save_slots(session, list);
    char title[SAVE_TITLE_SIZE], label[MENU_LABEL_SIZE];
    if (saves_title(session, SAVES_QUICK, title)) {
        text_format(label, sizeof label, "Quick: %s", title);
        menu_add(list, label, "", SAVES_QUICK);
    }
}

static bool slot_is_empty(const struct game_menu *menu)
{
    return text_equal(menu_current(&menu->list)->note, EMPTY);
}

static void load(struct session *session, int slot)
{
    struct error error;
    if (!saves_load(session, slot, &error))
        report(session, &error);
}

static void choose_to_load(struct session *session, int slot)
{
    if (!slot_is_empty(&session->menu))
        load(session, slot);
}

static void choose_to_save(struct session *session, int slot)
{
    (void)slot;
    struct game_menu *menu = &session->menu;
    text_copy(menu->title, sizeof menu->title,
              slot_is_empty(menu) ? "" : menu_current(&menu->list)->label);
    menu->typing = true;
}

void pages_finish_saving(struct session *session)
{
    int slot = menu_current(&session->menu.list)->value;
    struct error error;
    game_menu_close(session);
    if (!saves_store(session, slot, session->menu.title, &error))
        report(session, &error);
}

/* ---- The pages to read, as a list of which only the present item shows ---- */

static void fill_help(struct session *session, struct menu *list)
{
    enum edition edition = edition_of(session->content);
    menu_add(list, "Arrows or WASD walk, Shift runs\nF2 saves, F3 loads",
             edition_is_sequel(edition) ? "HELP" : "HELP1", 0);
    if (edition != EDITION_WALL_LIST && !edition_is_sequel(edition))
        menu_add(list, "", edition == EDITION_ULTIMATE ? "CREDIT" : "HELP2", 1);
    session->menu.cursors[PAGE_HELP] = 0;
}

static void turn_page(struct session *session, int index)
{
    if (index + 1 < session->menu.list.items.count)
        menu_point_at(&session->menu.list, index + 1);
    else
        game_menu_open(session, PAGE_MAIN);
}

/* ---- The main page, and the command that keys reach it by ---- */

static void open_main(struct session *session)
{
    game_menu_open(session, PAGE_MAIN);
}

static void open_new_game(struct session *session)
{
    game_menu_open(session, offers_episodes(session) ? PAGE_EPISODE : PAGE_SKILL);
}

/* The command may close the session. */
static void leave_for(struct session *session, const char *command)
{
    struct console *console = &session->app->console;
    game_menu_close(session);
    console_run(console, command, NULL);
}

static void open_options(struct session *session)
{
    leave_for(session, "options");
}

static void open_start_menu(struct session *session)
{
    leave_for(session, "menu");
}

static void open_load(struct session *session)
{
    game_menu_open(session, PAGE_LOAD);
}

static void open_save(struct session *session)
{
    if (session_is_played(session))
        game_menu_open(session, PAGE_SAVE);
    else
        game_menu_tell(session, phrase(session, PHRASE_NOTHING_TO_SAVE));
}

static void open_help(struct session *session)
{
    game_menu_open(session, PAGE_HELP);
}

static void quit(struct session *session)
{
    leave_for(session, "quit");
}

static void ask_to_quit(struct session *session)
{
    struct error question;
    error_set(&question, "%s\n\n%s", phrase(session, PHRASE_ASK_QUIT),
              phrase(session, PHRASE_HOW_TO_QUIT));
    game_menu_ask(session, question.message, quit);
}

static void ask_to_end(struct session *session)
{
    if (session_is_played(session))
        game_menu_ask(session, phrase(session, PHRASE_ASK_END_GAME),
                      content_wad(session->content) ? attract_begin : open_start_menu);
}

static void quickload(struct session *session)
{
    load(session, SAVES_QUICK);
}

/* A patch may have written the phrase, so it is no format: only its first %s is filled in. */
static void ask_to_quickload(struct session *session)
{
    char title[SAVE_TITLE_SIZE];
    if (!saves_title(session, SAVES_QUICK, title)) {
        game_menu_tell(session, phrase(session, PHRASE_NO_QUICKSAVE));
        return;
    }
    const char *text = phrase(session, PHRASE_ASK_QUICKLOAD), *gap = strstr(text, "%s");
    struct error question;
    if (gap)
        error_set(&question, "%.*s%s%s", (int)(gap - text), text, title, gap + 2);
    game_menu_ask(session, gap ? question.message : text, quickload);
}

static bool always(const struct session *session)
{
    (void)session;
    return true;
}

static bool is_first_game(const struct session *session)
{
    return !edition_is_sequel(edition_of(session->content));
}

static const struct entry {
    const char *name; /* for `gamemenu` */
    void (*act)(struct session *session);
    bool (*is_listed)(const struct session *session); /* on the main page; NULL for never */
    const char *label, *patch;
} entries[] = {
    {"main", open_main, NULL, "", ""},
    {"new", open_new_game, always, "New game", "M_NGAME"},
    {"options", open_options, always, "Options", "M_OPTION"},
    {"load", open_load, always, "Load game", "M_LOADG"},
    {"save", open_save, always, "Save game", "M_SAVEG"},
    {"help", open_help, is_first_game, "Read this", "M_RDTHIS"},
    {"quit", ask_to_quit, always, "Quit", "M_QUITG"},
    {"end", ask_to_end, session_is_played, "End game", "M_ENDGAM"},
    {"start", open_start_menu, always, "Games and levels", ""},
    {"quickload", ask_to_quickload, NULL, "", ""},
};

static void fill_main(struct session *session, struct menu *list)
{
    for (int i = 0; i < COUNT_OF(entries); i++) {
        if (entries[i].is_listed && entries[i].is_listed(session))
            menu_add(list, entries[i].label, entries[i].patch, i);
    }
}

static void choose_entry(struct session *session, int index)
{
    entries[index].act(session);
}

static bool run_gamemenu(void *app, const struct words *words, struct error *error)
{
    const char *name = words->count > 1 ? words->list[1] : entries[0].name;
    struct session *session = session_require(app, words->list[0], error);
    for (int i = 0; session && i < COUNT_OF(entries); i++) {
        if (text_equal(entries[i].name, name)) {
            entries[i].act(session);
            return true;
        }
    }
    return session && error_set(error, "%s: no such page of the menu", name);
}

void game_menu_install(struct app *app)
{
    static const struct console_command commands[] = {
        {"gamemenu", "[new|options|load|save|help|end|quit|quickload]", "Open the game's menu", 0,
         1, run_gamemenu},
        {0},
    };
    console_add(&app->console, commands, NULL, app);
}

/* ---- The pages ---- */

const struct page pages[PAGE_COUNT] = {
    [PAGE_MAIN] = {{{"M_DOOM", "", 94, 2}}, 97, 64, false, fill_main, choose_entry},
    [PAGE_EPISODE] =
        {{{"M_EPISOD", "Episode", 54, 38}}, 48, 63, false, fill_episodes, choose_episode},
    [PAGE_SKILL] = {{{"M_NEWG", "New game", 96, 14}, {"M_SKILL", "Skill", 54, 38}},
                    48,
                    63,
                    false,
                    fill_skills,
                    choose_skill},
    [PAGE_LOAD] =
        {{{"M_LOADG", "Load game", 72, 28}}, 80, 54, true, fill_load_slots, choose_to_load},
    [PAGE_SAVE] =
        {{{"M_SAVEG", "Save game", 72, 28}}, 80, 54, true, fill_save_slots, choose_to_save},
    [PAGE_HELP] = {.fill = fill_help, .choose = turn_page},
};

enum game_page pages_parent(const struct session *session, enum game_page page)
{
    if (page == PAGE_SKILL && offers_episodes(session))
        return PAGE_EPISODE;
    return page == PAGE_MAIN ? PAGE_COUNT : PAGE_MAIN;
}
