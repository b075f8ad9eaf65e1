/* An SDL 1.2 program that takes only the drawing: SDL keeps the window, the keys and the clock.
 * docs/porting.md shows how to build it. Any key ends it. */
#include <SDL.h>
#include <pocketblit.h>
#include <stdio.h>
#include <stdlib.h>

static const char usage[] = "usage: parade SPRITES.clx PALETTE [FRAMES LAST_FRAME.bmp]\n";

static void fail(const char *what, const char *why) {
    fprintf(stderr, "error: %s: %s\n", what, why);
    exit(1);
}

static void check(pb_status status, const char *what) {
    if (status < 0) fail(what, pb_error_message());
}

static void *read_file(const char *path, size_t *size) {
    SDL_RWops *file = SDL_RWFromFile(path, "rb");
    if (!file) fail(path, SDL_GetError());
    int length = SDL_RWseek(file, 0, RW_SEEK_END);
    void *bytes = length > 0 ? malloc(length) : NULL;
    if (!bytes || SDL_RWseek(file, 0, RW_SEEK_SET) != 0 || SDL_RWread(file, bytes, length, 1) != 1) {
        fail(path, "it is empty, or cannot be read");
    }
    SDL_RWclose(file);
    *size = length;
    return bytes;
}

/* For an 8-bit surface. Wrap it after each lock: a lock or a flip may move its pixels. */
static pb_canvas canvas_of(SDL_Surface *surface) {
    pb_surface pixels = {surface->pixels, surface->w, surface->h, surface->pitch};
    pb_rect clip = {surface->clip_rect.x, surface->clip_rect.y, surface->clip_rect.w, surface->clip_rect.h};
    pb_canvas canvas;
    check(pb_canvas_wrap(&pixels, &canvas), "the surface");
    check(pb_canvas_clip(&canvas, &clip), "the surface");
    return canvas;
}

static void draw_parade(pb_canvas *canvas, const pb_sprites *sprites, const uint8_t *blend, int tick) {
    const pb_ink inks[3] = {{NULL, NULL, 0}, {NULL, blend, 0}, {NULL, NULL, PB_FLIP_X}};
    for (int walker = 0; walker < 12; walker++) {
        int x = (tick + 35 * walker) % 420 - 80, y = 20 * walker - 20;
        pb_sprite sprite;
        int frame = (tick / 4 + walker) % pb_sprites_frame_count(sprites, 0);
        check(pb_sprites_get(sprites, 0, frame, &sprite), "a walker");
        check(pb_draw_sprite(canvas, &sprite, x, y, &inks[walker % 3]), "a walker");
        if (walker == 6) check(pb_draw_outline(canvas, &sprite, x, y, 255, PB_SKIP_ZERO), "a walker");
    }
}

static SDL_Surface *open_screen(const pb_palette *palette) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) fail("SDL", SDL_GetError());
    atexit(SDL_Quit);
    SDL_Surface *screen = SDL_SetVideoMode(320, 240, 8, SDL_SWSURFACE | SDL_HWPALETTE);
    if (!screen) fail("SDL", SDL_GetError());
    SDL_Color colors[256];
    for (int index = 0; index < 256; index++) {
        const uint8_t *rgb = palette->colors[index];
        colors[index] = (SDL_Color){rgb[0], rgb[1], rgb[2], 0};
    }
    SDL_SetColors(screen, colors, 0, 256);
    return screen;
}

static int wants_to_quit(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT || event.type == SDL_KEYDOWN) return 1;
    }
    return 0;
}

int main(int argc, char **argv) {
    int frames = argc == 5 ? atoi(argv[3]) : 0;
    if (argc != 3 && frames < 1) {
        fputs(usage, stderr);
        return 2;
    }

    size_t size;
    pb_sprites *sprites;
    void *bytes = read_file(argv[1], &size);
    check(pb_sprites_load(bytes, size, &sprites), argv[1]);
    free(bytes);
    if (pb_sprites_frame_count(sprites, 0) == 0) fail(argv[1], "it has no frames");

    pb_palette palette;
    static uint8_t blend[256 * 256];
    bytes = read_file(argv[2], &size);
    check(pb_palette_parse(bytes, size, &palette), argv[2]);
    check(pb_palette_blend_table(&palette, blend), argv[2]);
    free(bytes);

    SDL_Surface *screen = open_screen(&palette);
    SDL_SetClipRect(screen, &(SDL_Rect){10, 10, 300, 220});
    for (int tick = 0; (!frames || tick < frames) && !wants_to_quit(); tick++) {
        SDL_FillRect(screen, NULL, 40);
        if (SDL_LockSurface(screen) != 0) fail("SDL", SDL_GetError());
        pb_canvas canvas = canvas_of(screen);
        draw_parade(&canvas, sprites, blend, tick);
        SDL_UnlockSurface(screen);
        SDL_Flip(screen);
        SDL_Delay(16);
    }
    if (frames && SDL_SaveBMP(screen, argv[4]) != 0) fail(argv[4], SDL_GetError());
    pb_sprites_free(sprites);
    return 0;
}
