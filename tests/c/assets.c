// What loading gives, and what the mixer and the screen do.
#define _POSIX_C_SOURCE 200112L
#include "rig.h"

static bool is(pb_string text, const char *expected) {
    return (size_t)text.length == strlen(expected) && !memcmp(text.text, expected, strlen(expected));
}

static void sprites(rig *r) {
    pb_sprites *in_place, *fast;
    pb_sprite sprite;
    const void *bytes;
    size_t length;
    int width, height, index;
    OK(pb_sprites_bytes(r->sprites, &bytes, &length));
    OK(pb_sprites_wrap(bytes, length, &in_place));
    OK(pb_sprites_load(bytes, length, &fast));
    CHECK(pb_sprites_list_count(fast) == 1 && pb_sprites_frame_count(fast, 0) == 2);
    OK(pb_sprites_get(in_place, 0, 0, &sprite));
    CHECK(sprite.bytes == r->sprite.bytes);
    OK(pb_sprite_size(&sprite, &width, &height));
    CHECK(width == 3 && height == 2);
    CHECK(!pb_sprite_pixel(&sprite, 2, 1, &index) && index == 4);
    CHECK(!pb_sprite_pixel(&sprite, 0, 1, &index) && index == -1);
    pb_sprites_free(in_place);
    pb_sprites_free(fast);

    // A fill, a skip and a literal, in a frame with no file round it.
    uint8_t frame[] = {6, 0, 5, 0, 1, 0, 0xBD, 1, 1, 0xFE, 2, 3}, trn[256] = {9, 7, 8, 9};
    OK(pb_sprite_wrap(frame, sizeof frame, &sprite));
    OK(pb_sprite_recolor(&sprite, trn));
    OK(pb_draw_sprite(&r->canvas, &sprite, 0, 0, NULL));
    CHECK(shows(&r->surface, "77.89./"));

    // Runs that are too long for one control byte, in a grid of four frames.
    static uint8_t wide[2][600];
    memset(wide[1] + 430, 6, 170);
    OK(pb_sprites_from_surface(&(pb_surface){wide, 600, 2, 600}, 300, 1, 0, &fast));
    OK(pb_sprites_get(fast, 0, 3, &sprite));
    OK(pb_sprite_wrap(sprite.bytes, sprite.length, &(pb_sprite){NULL, 0}));
    pb_rect solid;
    OK(pb_sprite_solid_bounds(&sprite, &solid));
    CHECK(solid.x == 130 && solid.width == 170);
    pb_sprites_free(fast);
}

static void palettes(rig *r) {
    pb_palette p = r->palette;
    uint8_t index, trn[256];
    CHECK(!pb_palette_nearest(&p, 0x304050, &index) && index == 0x40);
    CHECK(!pb_palette_cycle(&p, 1, 3, 1) && p.colors[1][0] == 3 && p.colors[2][0] == 1);
    CHECK(!pb_palette_trn(&r->palette, &p, trn) && trn[1] == 2 && trn[4] == 4);
    CHECK(!pb_palette_tint(&p, 0xFF0000, 255) && !memcmp(p.colors[9], "\x09\0\0", 3));
    CHECK(!pb_palette_flash(&p, 0x000102, 255) && !memcmp(p.colors[9], "\x09\1\2", 3));
    CHECK(!pb_palette_fade(&p, 0x040506, 255) && !memcmp(p.colors[9], "\4\5\6", 3));
    const char *jasc = "JASC-PAL\r\n0100\r\n2\r\n1 2 3\r\n40 50 60\r\n";
    CHECK(!pb_palette_parse(jasc, strlen(jasc), &p) && p.colors[1][2] == 60);
    file expected = read_file("tests/released/fb10988/model/portrait.pal");
    CHECK(!pb_model_palette(r->model, &p) && !memcmp(&p, expected.bytes, sizeof p));
    free(expected.bytes);
}

static void maps(rig *r) {
    pb_rect bounds;
    pb_tile tile;
    pb_object object;
    pb_string text;
    int number, row;
    CHECK(!pb_map_bounds(r->map, &bounds) && bounds.width == 24 && bounds.height == 16);
    CHECK(pb_map_layer_count(r->map) == 5 && pb_sprites_frame_count(pb_map_sprites(r->map), 0) > 0);
    CHECK(!pb_map_find_layer(r->map, "all/red", &number) && number == 3);
    CHECK(!pb_map_find_layer(r->map, "ground", &number) && number == 2);
    CHECK(!pb_map_tile_at(r->map, 2, 0, 0, &tile) && tile.frame >= 0);
    CHECK(!pb_map_tile_at(r->map, 3, 0, 0, &tile) && tile.frame == -1);
    CHECK(pb_map_object_count(r->map) == 3 && !pb_map_object(r->map, 0, &object));
    CHECK(is(object.kind, "wall") && is(object.layer, "things") && object.id == 2 && object.rotation == 3000);
    CHECK(object.area.x == 10 && object.area.height == 9 && object.tile.frame == 1);
    CHECK(!pb_map_property(r->map, PB_OF_MAP, 0, "who", &text) && is(text, "Zo\xc3\xab"));
    CHECK(!pb_map_int_property(r->map, PB_OF_OBJECT, 1, "next", 7, &number) && number == 2);
    CHECK(!pb_map_int_property(r->map, PB_OF_TILE, -1, "solid", 7, &number) && number == 7);
    OK(pb_map_palette(r->map, &r->palette));

    OK(pb_tiles_set(r->tiles, 1, 2, &(pb_tile){5, 6, PB_FLIP_Y | PB_TILE_TRANSPOSED}));
    CHECK(!pb_tiles_get(r->tiles, 1, 2, &tile) && tile.frame == 5 && tile.light == 6);
    CHECK(tile.flags == (PB_FLIP_Y | PB_TILE_TRANSPOSED));
    CHECK(!pb_tiles_set(r->tiles, 1, 2, &(pb_tile){-1, 0, 0}) && !pb_tiles_get(r->tiles, 1, 2, &tile) && tile.frame == -1);
    CHECK(!pb_tiles_cell_at(r->tiles, 4, 5, &number, &row) && number == 1 && row == 2);

    pb_fixed rate;
    CHECK(!pb_model_find_animation(r->model, "", &number, &row, &rate) && !number && row == 32 && rate == 8 * PB_ONE);
}

enum { FRAMES = 1000 };

static const int16_t *last_frame(pb_mixer *mixer) {
    static int16_t out[2 * FRAMES];
    OK(pb_mixer_mix(mixer, out, FRAMES));
    return out + 2 * FRAMES - 2;
}

static void mixing(rig *r) {
    const int16_t level[] = {8000, 8000, 8000};
    const int16_t *heard;
    pb_sound *steady;
    uint32_t voice;
    OK(pb_sound_from_samples(level, 3, &steady));
    OK(pb_mixer_play(r->mixer, steady, &(pb_effect){255, -127, 0, 0, PB_LOOP}, &voice));
    CHECK((heard = last_frame(r->mixer))[0] == 8000 && heard[1] == 0 && pb_mixer_is_playing(r->mixer, voice));
    OK(pb_mixer_change(r->mixer, voice, &(pb_effect){255, 127, 1200, 0, 0}));
    CHECK((heard = last_frame(r->mixer))[0] == 0 && heard[1] == 8000);
    CHECK(!pb_mixer_set_volumes(r->mixer, 0, 255) && !last_frame(r->mixer)[1]);
    CHECK(!pb_mixer_stop(r->mixer, voice) && !pb_mixer_is_playing(r->mixer, voice));
    OK(pb_mixer_play_music(r->mixer, r->music, 0, PB_LOOP));
    CHECK(pb_mixer_has_music(r->mixer) && last_frame(r->mixer)[0]);
    CHECK(!pb_mixer_pause_music(r->mixer, true) && !last_frame(r->mixer)[0]);
    CHECK(!pb_mixer_pause_music(r->mixer, false) && last_frame(r->mixer)[0]);
    CHECK(!pb_mixer_stop_music(r->mixer, 10) && !last_frame(r->mixer)[0] && !pb_mixer_has_music(r->mixer));
    OK(pb_mixer_play(r->mixer, steady, &(pb_effect){255, 0, 0, 0, PB_LOOP}, NULL));
    OK(pb_mixer_reset(r->mixer));
    pb_sound_free(steady);
    CHECK(!last_frame(r->mixer)[0]);
}

// tests/c/buttons.txt holds each button in turn for a tick.
static void a_replay(rig *r) {
    const uint32_t order[] = {PB_BUTTON_UP, PB_BUTTON_DOWN, PB_BUTTON_LEFT,  PB_BUTTON_RIGHT,  PB_BUTTON_A,
                              PB_BUTTON_B,  PB_BUTTON_X,    PB_BUTTON_Y,     PB_BUTTON_L,      PB_BUTTON_R,
                              PB_BUTTON_START, PB_BUTTON_SELECT, PB_BUTTON_L2, PB_BUTTON_R2};
    pb_screen *screen;
    pb_mixer *mixer;
    uint32_t buttons, voice;
    setenv("POCKETBLIT_BACKEND", "headless-rgb565", 1);
    setenv("POCKETBLIT_REPLAY", "tests/c/buttons.txt", 1);
    setenv("POCKETBLIT_SEED", "4294967297", 1);
    OK(pb_screen_open("", &(pb_screen_options){WIDTH, HEIGHT, 5, 0}, &screen));
    CHECK(pb_screen_seed(screen) == 4294967297u);
    OK(pb_screen_follow_refresh(screen));
    OK(pb_screen_mixer(screen, &mixer));
    OK(pb_mixer_play(mixer, r->sound, NULL, &voice));
    CHECK(pb_mixer_is_playing(mixer, voice));
    for (int i = 0; i < 14; i++) {
        CHECK(!pb_screen_tick(screen, &buttons) && buttons == order[i] && pb_screen_frame_is_due(screen));
        OK(i % 2 ? pb_screen_show(screen, r->list) : pb_screen_present(screen, &r->surface));
    }
    CHECK(!pb_mixer_is_playing(mixer, voice));
    CHECK(pb_screen_tick(screen, &buttons) == PB_QUIT && pb_screen_tick(screen, &buttons) == PB_QUIT);
    pb_screen_close(screen);
    unsetenv("POCKETBLIT_REPLAY");
}

void test_assets(rig *r) {
    sprites(r);
    palettes(r);
    maps(r);
    mixing(r);
    a_replay(r);
}
