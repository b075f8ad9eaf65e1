// Saves, recordings, sound files, the volume keys and even columns.
#define _POSIX_C_SOURCE 200809L
#include "rig.h"
#include <unistd.h>

static char home[] = "/tmp/pocketblit-XXXXXX";

// The path of `name` in the home folder, until the next call.
static const char *at(const char *name) {
    static char path[256];
    snprintf(path, sizeof path, "%s/%s", home, name);
    return path;
}

static void write_file(const char *name, const char *text) {
    FILE *stream = fopen(at(name), "w");
    CHECK(stream && fputs(text, stream) >= 0 && !fclose(stream));
}

static bool holds(const char *name, const char *text) {
    file found = read_file(at(name));
    bool is_same = found.bytes && found.length == strlen(text) && !memcmp(found.bytes, text, found.length);
    free(found.bytes);
    return is_same;
}

// Opens a screen of ten ticks a second, with `variable` naming the file `name`.
static pb_status open_with(const char *variable, const char *name, pb_screen **screen) {
    setenv(variable, at(name), 1);
    pb_status status = pb_screen_open("", &(pb_screen_options){WIDTH, HEIGHT, 10, PB_SCREEN_UNPACED}, screen);
    unsetenv(variable);
    return status;
}

// Plays up to `most` ticks, and returns how many there were.
static int play(pb_screen *screen, int most) {
    uint32_t buttons;
    int ticks = 0;
    while (ticks < most && pb_screen_tick(screen, &buttons) == PB_OK) ticks++;
    return ticks;
}

static void saves(void) {
    pb_screen *screen;
    char save[4];
    size_t length = 9;
    OK(pb_screen_open("", NULL, &screen));
    FAILS(PB_ERROR_NOT_FOUND, "no such save", pb_screen_read_save(screen, "cave", "best", save, 4, &length));
    CHECK(length == 0);
    OK(pb_screen_write_save(screen, "cave", "best", "older", 5));
    BAD("capacity", pb_screen_read_save(screen, "cave", "best", save, 4, &length));
    CHECK(length == 5);
    OK(pb_screen_write_save(screen, "cave", "best", "one", 3));
    CHECK(holds(".local/share/cave/best.sav", "one"));
    OK(pb_screen_read_save(screen, "cave", "best", save, 4, &length));
    CHECK(length == 3 && !memcmp(save, "one", 3));

    BAD("screen", pb_screen_read_save(NULL, "cave", "best", save, 4, &length));
    BAD("game", pb_screen_read_save(screen, NULL, "best", save, 4, &length));
    BAD("bytes", pb_screen_read_save(screen, "cave", "best", NULL, 4, &length));
    BAD("length", pb_screen_read_save(screen, "cave", "best", save, 4, NULL));
    BAD("screen", pb_screen_write_save(NULL, "cave", "best", "", 0));
    BAD("name", pb_screen_write_save(screen, "cave", NULL, "", 0));
    BAD("bytes", pb_screen_write_save(screen, "cave", "best", NULL, 0));
    BAD("cannot name a save", pb_screen_write_save(screen, "cave", "../best", "", 0));
    BAD("cannot name a game", pb_screen_write_save(screen, "..", "best", "", 0));
    write_file(".local/share/taken", "a file");
    FAILS(PB_ERROR_DEVICE, "best.sav: Not a directory", pb_screen_write_save(screen, "taken", "best", "", 0));
    pb_screen_close(screen);
}

static void recordings(void) {
    pb_screen *screen;
    char save[4];
    size_t length;
    CHECK(open_with("POCKETBLIT_RECORD", "notes", &screen) == PB_ERROR_DEVICE);
    CHECK(strstr(pb_error_message(), "notes: it holds something else") && holds("notes", "mine"));

    uint64_t seed = 0;
    for (int ticks = 30; ticks >= 25; ticks -= 5) {
        OK(open_with("POCKETBLIT_RECORD", "run", &screen));
        seed = pb_screen_seed(screen);
        OK(pb_screen_read_save(screen, "cave", "best", save, 4, &length));
        CHECK(play(screen, ticks) == ticks);
        OK(pb_screen_write_save(screen, "cave", "best", ticks == 30 ? "two" : "six", 3));
        pb_screen_close(screen);
    }

    OK(open_with("POCKETBLIT_REPLAY", "run", &screen));
    OK(pb_screen_read_save(screen, "cave", "best", save, 4, &length));
    CHECK(pb_screen_seed(screen) == seed && length == 3 && !memcmp(save, "two", 3));
    OK(pb_screen_write_save(screen, "cave", "best", "ten", 3));
    CHECK(play(screen, 99) == 25 && holds(".local/share/cave/best.sav", "six"));
    pb_screen_close(screen);
}

static void sound_files(rig *r) {
    enum { TICK = PB_SOUND_RATE / 10, HEADER = 64 };
    static int16_t expected[3 * TICK][2];
    pb_screen *screen;
    pb_mixer *mixer;
    uint32_t buttons;
    OK(open_with("POCKETBLIT_WAV", "notes", &screen));
    OK(pb_screen_mixer(screen, &mixer));
    play(screen, 1);
    FAILS(PB_ERROR_DEVICE, "notes: it holds something else", pb_screen_tick(screen, &buttons));
    pb_screen_close(screen);
    CHECK(holds("notes", "mine"));

    // The sound starts on the second of three ticks.
    OK(open_with("POCKETBLIT_WAV", "heard.wav", &screen));
    play(screen, 2);
    OK(pb_screen_mixer(screen, &mixer));
    OK(pb_mixer_play(mixer, r->sound, NULL, NULL));
    play(screen, 1);
    pb_screen_close(screen);
    OK(pb_mixer_play(r->mixer, r->sound, NULL, NULL));
    OK(pb_mixer_mix(r->mixer, expected[TICK], 2 * TICK));
    file wav = read_file(at("heard.wav"));
    uint32_t length = sizeof expected;
    CHECK(expected[TICK + 300][0] != 0 && wav.length == HEADER + length);
    CHECK(!memcmp(wav.bytes + HEADER - 4, &length, 4) && !memcmp(wav.bytes + HEADER, expected, length));
    free(wav.bytes);
}

// A surface and a list of all columns both show their even ones, as the checksums say.
static void even_columns(void) {
    pb_screen *screen;
    pb_list *list;
    uint8_t wide[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, even[] = {1, 3, 5, 6, 8, 10};
    int output = dup(STDOUT_FILENO);
    FILE *checksums = fopen(at("checksums"), "w");
    fflush(stdout);
    dup2(fileno(checksums), STDOUT_FILENO);
    OK(pb_screen_open("", &(pb_screen_options){3, 2, 0, PB_SCREEN_CHECKSUMS}, &screen));
    OK(pb_screen_present(screen, &(pb_surface){even, 3, 2, 3}));
    pb_screen_close(screen);
    OK(pb_screen_open("", &(pb_screen_options){5, 2, 0, PB_SCREEN_CHECKSUMS | PB_SCREEN_EVEN_COLUMNS}, &screen));
    OK(pb_screen_present(screen, &(pb_surface){wide, 5, 2, 5}));
    OK(pb_list_new(5, 2, 0, &list));
    OK(pb_draw_surface(pb_list_canvas(list), &(pb_surface){wide, 5, 2, 5}, 0, 0));
    OK(pb_screen_show(screen, list));
    pb_screen_close(screen);
    pb_list_free(list);
    dup2(output, STDOUT_FILENO);
    close(output);
    fclose(checksums);
    file lines = read_file(at("checksums"));
    CHECK(lines.length == 3 * 9 && !memcmp(lines.bytes, lines.bytes + 9, 2 * 9));
    free(lines.bytes);
}

// Only a back end with a speaker has a volume. Without SDL, the test on a kernel covers it.
static void volume_keys(void) {
    pb_screen *screen;
    pb_mixer *mixer;
    setenv("POCKETBLIT_BACKEND", "sdl", 1);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    write_file("keys", "1 select down\n1\n1 select down\n1 down\n");
    if (open_with("POCKETBLIT_REPLAY", "keys", &screen) != PB_OK) {
        CHECK(strstr(pb_error_message(), "this build leaves it out"));
        fputs("not run: the volume keys, which need SDL\n", stderr);
        return;
    }
    OK(pb_screen_mixer(screen, &mixer));
    CHECK(play(screen, 99) == 4);
    pb_screen_close(screen);
    CHECK(holds(".local/share/pocketblit/volume", "7\n"));
    CHECK(!unlink(at(".local/share/pocketblit/volume")) && !rmdir(at(".local/share/pocketblit")));
}

void test_screen(rig *r) {
    const char *made[] = {"notes", "run", "heard.wav", "keys", "checksums", ".local/share/taken", ".local/share/cave/best.sav",
                          ".local/share/cave", ".local/share", ".local", ""};
    CHECK(mkdtemp(home) != NULL);
    setenv("HOME", home, 1);
    setenv("POCKETBLIT_BACKEND", "headless-c8", 1);
    unsetenv("POCKETBLIT_SEED");
    write_file("notes", "mine");
    saves();
    recordings();
    sound_files(r);
    even_columns();
    volume_keys();
    pb_mark_frame();
    // A folder goes only if nothing else was left in it.
    for (size_t i = 0; i < sizeof made / sizeof *made; i++) CHECK(!remove(at(made[i])));
}
