#include "rig.h"

static int checks, failures;

void check(bool holds, const char *what, const char *file, int line) {
    checks++;
    if (!holds) {
        failures++;
        fprintf(stderr, "%s:%d: %s (last message: %s)\n", file, line, what, pb_error_message());
    }
}

void check_failure(pb_status got, pb_status wanted, const char *word, const char *call, const char *file, int line) {
    const char *message = pb_error_message();
    size_t name = strcspn(call, "(");
    check(got == wanted && !strncmp(message, call, name) && message[name] == ':' && strstr(message + name, word), call,
          file, line);
}

file read_file(const char *path) {
    file result = {NULL, 0};
    FILE *stream = fopen(path, "rb");
    if (stream) {
        fseek(stream, 0, SEEK_END);
        result.length = (size_t)ftell(stream);
        result.bytes = malloc(result.length);
        rewind(stream);
        CHECK(fread(result.bytes, 1, result.length, stream) == result.length);
        fclose(stream);
    }
    return result;
}

bool read_for_model(void *context, const char *name, const void **bytes, size_t *length) {
    file *last = context;
    free(last->bytes);
    *last = read_file(name);
    *bytes = last->bytes;
    *length = last->length;
    return last->bytes != NULL;
}

const pb_camera camera = {{0, 0, 29 * PB_ONE}, 0, 0, 100 * PB_ONE, 200 * PB_ONE, 20 * PB_ONE, 400 * PB_ONE, 0};

uint8_t *pixel(const pb_surface *surface, int x, int y) { return (uint8_t *)surface->pixels + y * surface->pitch + x; }

int count_pixels(const pb_surface *surface, uint8_t index) {
    int count = 0;
    for (int y = 0; y < surface->height; y++)
        for (int x = 0; x < surface->width; x++) count += *pixel(surface, x, y) == index;
    return count;
}

bool shows(const pb_surface *surface, const char *rows) {
    for (int x = 0, y = 0; *rows; rows++) {
        if (*rows == '/') x = 0, y++;
        else if (*pixel(surface, x++, y) != (*rows == '.' ? 0 : *rows - '0')) return false;
    }
    return true;
}

void copy_rows(void *context, const pb_surface *rows, int x, int y) { OK(pb_draw_surface(context, rows, x, y)); }

static void set_up(rig *r) {
    r->clx_file = read_file("tests/released/fb10988/things-fast.clx");
    r->font_file = read_file("tests/fuzzed/font/two.font");
    r->map_file = read_file("tests/fuzzed/map/everything.map");
    r->sound_file = read_file("src/bin/pocketblit-demo/sound/files/coin.sound");
    r->music_file = read_file("src/bin/pocketblit-demo/sound/files/theme.music");
    // The last row has no padding.
    r->surface = (pb_surface){calloc((HEIGHT - 1) * PITCH + WIDTH, 1), WIDTH, HEIGHT, PITCH};
    for (int i = 0; i < 256; i++) memset(r->palette.colors[i], i, 3);
    uint8_t art[] = {1, 2, 0, 5, 5, 5, 0, 3, 4, 6, 6, 6};
    file last = {NULL, 0};
    OK(pb_canvas_wrap(&r->surface, &r->canvas));
    OK(pb_list_new(WIDTH, HEIGHT, 0, &r->list));
    OK(pb_sprites_from_surface(&(pb_surface){art, 6, 2, 6}, 3, 2, 0, &r->sprites));
    OK(pb_sprites_get(r->sprites, 0, 0, &r->sprite));
    OK(pb_font_wrap(r->font_file.bytes, r->font_file.length, &r->font));
    OK(pb_tiles_new(&(pb_grid){4, 4, 3, 2, 0, 0, 0}, &r->tiles));
    OK(pb_map_wrap(r->map_file.bytes, r->map_file.length, NULL, 0, &r->map));
    OK(pb_model_load(MODEL, read_for_model, &last, &r->model));
    OK(pb_stage_new(WIDTH, HEIGHT, &r->stage));
    OK(pb_mixer_new(&r->mixer));
    OK(pb_sound_wrap(r->sound_file.bytes, r->sound_file.length, &r->sound));
    OK(pb_music_wrap(r->music_file.bytes, r->music_file.length, &r->music));
    free(last.bytes);
}

static void tear_down(rig *r) {
    pb_mixer_free(r->mixer);
    pb_music_free(r->music);
    pb_sound_free(r->sound);
    pb_stage_free(r->stage);
    pb_model_free(r->model);
    pb_map_free(r->map);
    pb_tiles_free(r->tiles);
    pb_font_free(r->font);
    pb_sprites_free(r->sprites);
    pb_list_free(r->list);
    void *blocks[] = {r->surface.pixels, r->clx_file.bytes,   r->font_file.bytes,
                      r->map_file.bytes, r->sound_file.bytes, r->music_file.bytes};
    for (int i = 0; i < 6; i++) free(blocks[i]);
}

int main(void) {
    void (*tests[])(rig *) = {test_arguments, test_drawing, test_assets, test_memory, test_screen, test_dungeon};
    CHECK(!strcmp(pb_error_message(), ""));
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        rig r;
        set_up(&r);
        tests[i](&r);
        tear_down(&r);
    }
    fprintf(stderr, "%d checks, %d failed\n", checks, failures);
    return failures > 0;
}
