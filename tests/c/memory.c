// Memory that runs out at each allocation in turn, and frames that take none.
#define _POSIX_C_SOURCE 200112L
#include "rig.h"

typedef struct { int asked, held, allowed; } ledger;

// Its blocks start at odd addresses, and are not zeros.
static void *allocate(void *context, size_t size) {
    ledger *books = context;
    if (books->asked++ >= books->allowed) return NULL;
    books->held++;
    return (uint8_t *)memset(malloc(size + 1), 0xA5, size + 1) + 1;
}

static void release(void *context, void *block) {
    ((ledger *)context)->held--;
    free((uint8_t *)block - 1);
}

// Makes an object of the numbered kind, and frees it.
static pb_status make(rig *r, int kind) {
    static uint8_t table[65536];
    static const int16_t samples[64];
    file last = {NULL, 0};
    pb_status status = PB_QUIT;
#define MAKE(type, destroy, function, ...) { \
    type *made; \
    status = function(__VA_ARGS__, &made); \
    CHECK((status == PB_OK) == (made != NULL)); \
    destroy(made); \
} break
    switch (kind) {
    case 0: MAKE(pb_sprites, pb_sprites_free, pb_sprites_wrap, r->clx_file.bytes, r->clx_file.length);
    case 1: MAKE(pb_sprites, pb_sprites_free, pb_sprites_load, r->clx_file.bytes, r->clx_file.length);
    case 2: MAKE(pb_sprites, pb_sprites_free, pb_sprites_from_surface, &r->surface, 8, 8, -1);
    case 3: MAKE(pb_font, pb_font_free, pb_font_wrap, r->font_file.bytes, r->font_file.length);
    case 4: MAKE(pb_list, pb_list_free, pb_list_new, 320, 240, 0);
    case 5: MAKE(pb_tiles, pb_tiles_free, pb_tiles_new, &(pb_grid){9, 9, 8, 8, 0, 0, 0});
    case 6: MAKE(pb_map, pb_map_free, pb_map_wrap, r->map_file.bytes, r->map_file.length, NULL, 0);
    case 7: MAKE(pb_model, pb_model_free, pb_model_load, MODEL, read_for_model, &last);
    case 8: MAKE(pb_stage, pb_stage_free, pb_stage_new, 64, 64);
    case 9: MAKE(pb_sound, pb_sound_free, pb_sound_from_samples, samples, 64);
    case 10: MAKE(pb_screen, pb_screen_close, pb_screen_open, "", NULL);
    case 11: status = pb_palette_light_tables(&r->palette, 4, table); break;
    }
    free(last.bytes);
    return status;
}

static void running_out(rig *r, ledger *books) {
    for (int kind = 0; kind < 12; kind++) {
        *books = (ledger){0, 0, INT_MAX};
        OK(make(r, kind));
        int needed = books->asked;
        CHECK(needed > 0 && books->held == 0);
        for (int allowed = 0; allowed < needed; allowed++) {
            *books = (ledger){0, 0, allowed};
            CHECK(make(r, kind) == PB_ERROR_MEMORY && strstr(pb_error_message(), "no memory") && books->held == 0);
        }
    }
}

static void frames(rig *r, ledger *books) {
    pb_screen *screen;
    pb_mixer *mixer;
    pb_list *list;
    pb_surface pixels;
    uint32_t buttons;
    *books = (ledger){0, 0, INT_MAX};
    OK(pb_list_new(WIDTH, HEIGHT, 0, &list));
    OK(pb_screen_open("", &(pb_screen_options){WIDTH, HEIGHT, 0, 0}, &screen));
    books->allowed = books->asked;
    FAILS(PB_ERROR_MEMORY, "memory", pb_screen_mixer(screen, &mixer));
    books->allowed = INT_MAX;
    OK(pb_screen_mixer(screen, &mixer));
    books->asked = 0;
    OK(pb_mixer_play_music(mixer, r->music, 100, 0));
    for (int i = 0; i < 3; i++) {
        OK(pb_screen_tick(screen, &buttons));
        OK(pb_mixer_play(mixer, r->sound, NULL, NULL));
        OK(pb_palette_fade(&r->palette, 0, 9));
        OK(pb_screen_set_palette(screen, &r->palette));
        draw_everything(r, &r->canvas);
        draw_everything(r, pb_list_canvas(list));
        if (i == 1) OK(pb_canvas_pixels(pb_list_canvas(list), &pixels));
        OK(pb_screen_show(screen, list));
        OK(pb_screen_present(screen, &r->surface));
        BAD("text", pb_draw_text(&r->canvas, NULL, 0, 0, NULL));
    }
    CHECK(books->asked == 0);
    OK(pb_set_allocator(NULL));
    pb_screen_close(screen);
    pb_list_free(list);
    CHECK(books->held == 0);
}

void test_memory(rig *r) {
    ledger books;
    pb_allocator allocator = {allocate, release, &books};
    setenv("POCKETBLIT_BACKEND", "headless-c8", 1);
    OK(pb_set_allocator(&allocator));
    running_out(r, &books);
    frames(r, &books);
}
