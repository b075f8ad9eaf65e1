// A whole game: a bee that visits flowers. The d-pad flies, A dashes, and Start with Select quits.
#include <pocketblit.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 320, HEIGHT = 240, BAR = 15, SIDE = 12, FRAMES = 3, FLOWERS = 5 };
enum { NOTHING, NIGHT, GRASS, LEAF, GOLD, PETAL, WHITE };
enum { BEE, BEE_FLAPPING, FLOWER };

static const uint8_t colors[][3] = {
    {0, 0, 0}, {34, 28, 48}, {72, 136, 80}, {160, 208, 96}, {248, 200, 56}, {232, 96, 144}, {255, 255, 255},
};

// Each letter is a colour, in the order above.
static const char letters[] = ".#_lgpw";
static const char art[SIDE][FRAMES * SIDE + 1] = {
    "...ww.ww...." "............" "....pppp....",
    "..wwwwwww..." "............" "..p.pppp.p..",
    "..wwwwww...." "............" ".pppggggppp.",
    "...wwww...#." ".wwww.....#." ".pppggggppp.",
    "..g#g#gg.#.." "wwwwwwgg.#.." ".pppggggppp.",
    ".gg#g#gggg.." ".wwww#gggg.." "..p.pppp.p..",
    "#gg#g#gg#gg." "#gg#g#gg#gg." "....pppp....",
    ".gg#g#ggggg." ".gg#g#ggggg." ".....ll.....",
    "..g#g#gggg.." "..g#g#gggg.." ".ll..ll..ll.",
    "...#g#gg...." "...#g#gg...." "..lllllll...",
    "............" "............" ".....ll.....",
    "............" "............" ".....ll.....",
};

typedef struct { int x, y; } point;

typedef struct {
    pb_sprite sprites[FRAMES];
    point bee, flowers[FLOWERS];
    bool faces_left;
    uint32_t random, ticks, score;
} game;

// A game with files has `pocketblit convert` make them, and uses pb_sprites_load and pb_sound_wrap.
static pb_status make_sprites(pb_sprites **out) {
    uint8_t pixels[SIDE][FRAMES * SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < FRAMES * SIDE; x++) pixels[y][x] = (uint8_t)(strchr(letters, art[y][x]) - letters);
    pb_surface picture = {pixels, FRAMES * SIDE, SIDE, FRAMES * SIDE};
    return pb_sprites_from_surface(&picture, SIDE, SIDE, NOTHING, out);
}

static pb_status make_chime(pb_sound **out) {
    enum { LENGTH = PB_SOUND_RATE / 5 };
    int16_t samples[LENGTH];
    for (int i = 0; i < LENGTH; i++) {
        int half_wave = i < LENGTH / 3 ? 12 : 8, level = 2 * (LENGTH - i);
        samples[i] = (int16_t)(i / half_wave % 2 ? level : -level);
    }
    return pb_sound_from_samples(samples, LENGTH, out);
}

static int clamp(int value, int least, int most) { return value < least ? least : value > most ? most : value; }

static bool are_within(point a, point b, int reach) {
    return a.x - b.x < reach && b.x - a.x < reach && a.y - b.y < reach && b.y - a.y < reach;
}

static point anywhere(game *g) {
    g->random = g->random * 1664525u + 1013904223u;
    point at = {(int)(g->random >> 20) % (WIDTH - SIDE), BAR + (int)(g->random >> 8 & 4095) % (HEIGHT - BAR - SIDE)};
    return at;
}

// Returns whether the bee has reached a flower.
static bool update(game *g, uint32_t buttons) {
    int speed = buttons & PB_BUTTON_A ? 3 : 1;
    int across = !!(buttons & PB_BUTTON_RIGHT) - !!(buttons & PB_BUTTON_LEFT);
    int down = !!(buttons & PB_BUTTON_DOWN) - !!(buttons & PB_BUTTON_UP);
    g->bee.x = clamp(g->bee.x + across * speed, 0, WIDTH - SIDE);
    g->bee.y = clamp(g->bee.y + down * speed, BAR, HEIGHT - SIDE);
    if (across) g->faces_left = across < 0;
    g->ticks++;
    for (int i = 0; i < FLOWERS; i++) {
        if (are_within(g->bee, g->flowers[i], SIDE - 2)) {
            g->flowers[i] = anywhere(g);
            g->score++;
            return true;
        }
    }
    return false;
}

static void draw(const game *g, pb_canvas *canvas) {
    pb_draw_fill(canvas, NULL, GRASS);
    for (int i = 0; i < FLOWERS; i++) {
        point at = g->flowers[i];
        pb_draw_outline(canvas, &g->sprites[FLOWER], at.x, at.y, are_within(g->bee, at, 64) ? WHITE : NIGHT, 0);
        pb_draw_sprite(canvas, &g->sprites[FLOWER], at.x, at.y, NULL);
    }
    pb_ink facing = {NULL, NULL, g->faces_left ? PB_FLIP_X : 0};
    pb_draw_sprite(canvas, &g->sprites[BEE + g->ticks / 4 % 2], g->bee.x, g->bee.y, &facing);

    // snprintf would bring in floats, and more code than this whole file has.
    char label[] = "Flowers: 000";
    for (uint32_t rest = g->score, i = 11; i >= 9; rest /= 10, i--) label[i] = (char)('0' + rest % 10);
    pb_rect bar = {0, 0, WIDTH, BAR};
    pb_text_style style = {NULL, NULL, NULL, PB_TEXT_COLOR, GOLD, 0};
    pb_draw_fill(canvas, &bar, NIGHT);
    pb_draw_text(canvas, label, 4, 2, &style);
}

static pb_status play(pb_screen *screen, pb_list *list, const pb_sprites *sprites, const pb_sound *chime) {
    game g;
    memset(&g, 0, sizeof g);
    g.bee.x = WIDTH / 2;
    g.bee.y = HEIGHT / 2;
    g.random = (uint32_t)pb_screen_seed(screen);
    for (int i = 0; i < FRAMES; i++) pb_sprites_get(sprites, 0, i, &g.sprites[i]);
    for (int i = 0; i < FLOWERS; i++) g.flowers[i] = anywhere(&g);
    static pb_palette palette;
    memcpy(palette.colors, colors, sizeof colors);
    pb_screen_set_palette(screen, &palette);

    pb_mixer *mixer;
    uint32_t buttons;
    pb_status status = pb_screen_mixer(screen, &mixer);
    while (status == PB_OK && (status = pb_screen_tick(screen, &buttons)) == PB_OK) {
        if (update(&g, buttons)) pb_mixer_play(mixer, chime, NULL, NULL);
        if (pb_screen_frame_is_due(screen)) {
            draw(&g, pb_list_canvas(list));
            status = pb_screen_show(screen, list);
        }
    }
    return status;
}

int main(void) {
    pb_screen *screen = NULL;
    pb_list *list = NULL;
    pb_sprites *sprites = NULL;
    pb_sound *chime = NULL;
    bool failed = pb_screen_open("Hello", NULL, &screen) < 0 || pb_list_new(WIDTH, HEIGHT, 0, &list) < 0 ||
                  make_sprites(&sprites) < 0 || make_chime(&chime) < 0 || play(screen, list, sprites, chime) < 0;
    // The screen goes first, because its mixer borrows the chime.
    pb_screen_close(screen);
    pb_sound_free(chime);
    pb_sprites_free(sprites);
    pb_list_free(list);
    if (failed && write(STDERR_FILENO, pb_error_message(), strlen(pb_error_message())) > 0)
        return write(STDERR_FILENO, "\n", 1) != 0;
    return failed;
}
