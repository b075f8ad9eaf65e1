// Bad arguments to every function. CI fails if the header has one that this file does not call.
#define _POSIX_C_SOURCE 200112L
#include "rig.h"

static const pb_rect area = {0, 0, 8, 8}, negative = {0, 0, -1, 8}, huge = {0, 0, 8, 65536};
static const pb_moment moment = {0, 0, 0};
static const pb_vector up = {0, 0, PB_ONE};
static const pb_transform still = {{{PB_ONE, 0, 0}, {0, PB_ONE, 0}, {0, 0, PB_ONE}}, {0, 0, 0}};
static uint8_t table[65536];
static int a, b;

static void ignore(void *context, const pb_surface *pixels, int x, int y) { (void)context, (void)pixels, (void)x, (void)y; }

// Each function that draws, on a canvas that is no good.
static void draw_on(pb_canvas *c, rig *r) {
    pb_surface pixels;
    BAD("canvas", pb_canvas_clip(c, &area));
    BAD("canvas", pb_canvas_pixels(c, &pixels));
    BAD("canvas", pb_draw_fill(c, &area, 1));
    BAD("canvas", pb_draw_line(c, 0, 0, 1, 1, 1));
    BAD("canvas", pb_draw_surface(c, &r->surface, 0, 0));
    BAD("canvas", pb_draw_custom(c, &area, ignore, NULL));
    BAD("canvas", pb_draw_sprite(c, &r->sprite, 0, 0, NULL));
    BAD("canvas", pb_draw_sprite_part(c, &r->sprite, &area, 0, 0, NULL));
    BAD("canvas", pb_draw_outline(c, &r->sprite, 0, 0, 1, 0));
    BAD("canvas", pb_draw_remap(c, &area, table));
    BAD("canvas", pb_draw_remap_under(c, &r->sprite, 0, 0, table, 0));
    BAD("canvas", pb_draw_darkness(c, &area, table, 1, NULL, 0));
    BAD("canvas", pb_draw_text(c, "a", 0, 0, NULL));
    BAD("canvas", pb_draw_text_box(c, "a", &area, NULL));
    BAD("canvas", pb_draw_tiles(c, r->tiles, r->sprites, 0, 0, NULL, 0));
    BAD("canvas", pb_draw_map(c, r->map, &area, 0));
    BAD("canvas", pb_draw_map_layer(c, r->map, 0, &area, 0));
    BAD("canvas", pb_draw_model(c, r->stage, r->model, &still, 0, 0));
    BAD("canvas", pb_draw_portrait(c, r->stage, r->model, &area, &(pb_portrait){moment, 8, 0, 0, 0, 0}));
}

static void meddle(void *context, const pb_surface *pixels, int x, int y) {
    rig *r = context;
    ignore(context, pixels, x, y);
    draw_on(pb_list_canvas(r->list), r);
    BAD("callback", pb_list_finish(r->list, ignore, NULL));
    BAD("callback", pb_list_even_columns(r->list));
    BAD("callback", pb_list_keep_rows(r->list, 0, 1));
    pb_list_free(r->list);
    a++;
}

// A list also runs its callbacks when it lends its pixels or fills up, and through a copy of its canvas.
static void early_callbacks(rig *r) {
    pb_canvas *c = pb_list_canvas(r->list), copy = *c;
    pb_surface pixels;
    bool is_full = true;
    a = 0;
    OK(pb_draw_custom(c, &area, meddle, r));
    OK(pb_canvas_pixels(c, &pixels));
    CHECK(a > 0);
    OK(pb_list_overflowed(r->list, &is_full));
    CHECK(!is_full);
    a = 0;
    OK(pb_draw_custom(&copy, &area, meddle, r));
    CHECK(a > 0);
    OK(pb_list_finish(r->list, ignore, NULL));
    a = 0;
    OK(pb_draw_custom(c, &area, meddle, r));
    for (int i = 0; i < 9999 && !a; i++) pb_draw_sprite(c, &r->sprite, 0, 0, NULL);
    OK(pb_list_overflowed(r->list, &is_full));
    CHECK(a > 0 && is_full);
    OK(pb_list_finish(r->list, ignore, NULL));
}

static void canvases(rig *r) {
    pb_canvas blank = {{0}};
    draw_on(NULL, r);
    draw_on(&blank, r);
    a = 0;
    OK(pb_draw_custom(pb_list_canvas(r->list), &area, meddle, r));
    OK(pb_list_finish(r->list, meddle, r));
    CHECK(a > 2);
    early_callbacks(r);

    pb_surface wrong[] = {{NULL, 8, 8, 8}, {table, -1, 8, 8}, {table, 8, 65536, 8}, {table, 8, 8, 7}, {table, 8, 8, -8}};
    const char *words[] = {"pixels", "width", "height", "pitch", "pitch"};
    pb_sprites *sprites;
    for (int i = 0; i < 5; i++) {
        blank = r->canvas;
        BAD(words[i], pb_canvas_wrap(&wrong[i], &blank));
        BAD("canvas", pb_draw_fill(&blank, NULL, 0));
        BAD(words[i], pb_draw_surface(&r->canvas, &wrong[i], 0, 0));
        BAD(words[i], pb_sprites_from_surface(&wrong[i], 1, 1, 0, &sprites));
    }
    if (sizeof(size_t) == 4) BAD("length", pb_canvas_wrap(&(pb_surface){table, 8, 65535, INT_MAX}, &blank));
    BAD("surface", pb_canvas_wrap(NULL, &blank));
    BAD("out", pb_canvas_wrap(&r->surface, NULL));

    pb_list *list = r->list;
    BAD("width", pb_list_new(0, 8, 0, &list));
    CHECK(list == NULL);
    BAD("height", pb_list_new(8, INT_MAX, 0, &list));
    BAD("command_bytes", pb_list_new(8, 8, SIZE_MAX, &list));
    BAD("out", pb_list_new(8, 8, 0, NULL));
    BAD("list", pb_list_finish(NULL, ignore, NULL));
    BAD("show", pb_list_finish(r->list, NULL, NULL));
    BAD("list", pb_list_even_columns(NULL));
    BAD("list", pb_list_keep_rows(NULL, 0, 1));
    BAD("y", pb_list_keep_rows(r->list, -1, 1));
    BAD("height", pb_list_keep_rows(r->list, 0, INT_MAX));
    BAD("blend", pb_list_blend_columns(r->list, 0, 1, NULL));
    BAD("out", pb_list_overflowed(r->list, NULL));
    BAD("part", pb_draw_sprite_part(&r->canvas, &r->sprite, NULL, 0, 0, NULL));
    OK(pb_draw_sprite_part(&r->canvas, &r->sprite, &(pb_rect){INT_MIN, INT_MAX, 65535, 9}, INT_MAX, INT_MIN, &(pb_ink){NULL, NULL, PB_FLIP_X | PB_FLIP_Y}));
    CHECK(pb_list_canvas(NULL) == NULL);
    pb_list_free(NULL);
}

static void drawing(pb_canvas *c, rig *r) {
    pb_surface own;
    pb_portrait portrait = {moment, 8, 0, 0, 0, 0};
    BAD("width", pb_canvas_clip(c, &negative));
    BAD("out", pb_canvas_pixels(c, NULL));
    BAD("height", pb_draw_fill(c, &huge, 1));
    BAD("source", pb_draw_surface(c, NULL, 0, 0));
    BAD("area", pb_draw_custom(c, NULL, ignore, NULL));
    BAD("paint", pb_draw_custom(c, &area, NULL, NULL));
    BAD("sprite", pb_draw_sprite(c, NULL, 0, 0, NULL));
    BAD("sprite", pb_draw_sprite(c, &(pb_sprite){NULL, 9}, 0, 0, NULL));
    BAD("sprite", pb_draw_sprite(c, &(pb_sprite){table, 5}, 0, 0, NULL));
    BAD("flags", pb_draw_sprite(c, &r->sprite, 0, 0, &(pb_ink){NULL, NULL, PB_SKIP_ZERO}));
    BAD("sprite", pb_draw_outline(c, NULL, 0, 0, 1, 0));
    BAD("flags", pb_draw_outline(c, &r->sprite, 0, 0, 1, PB_FLIP_X));
    BAD("trn", pb_draw_remap(c, NULL, NULL));
    BAD("width", pb_draw_remap(c, &negative, table));
    BAD("sprite", pb_draw_remap_under(c, NULL, 0, 0, table, 0));
    BAD("trn", pb_draw_remap_under(c, &r->sprite, 0, 0, NULL, 0));
    BAD("flags", pb_draw_remap_under(c, &r->sprite, 0, 0, table, PB_SKIP_ZERO));
    BAD("tables", pb_draw_darkness(c, NULL, NULL, 1, NULL, 0));
    BAD("level", pb_draw_darkness(c, NULL, table, 256, NULL, 0));
    BAD("lights", pb_draw_darkness(c, NULL, table, 1, NULL, 1));
    BAD("count", pb_draw_darkness(c, NULL, table, 1, &(pb_light){0, 0, 1, 1}, PB_MAX_LIGHTS + 1));
    BAD("radius", pb_draw_darkness(c, NULL, table, 1, &(pb_light){0, 0, 4096, 1}, 1));
    BAD("core", pb_draw_darkness(c, NULL, table, 1, &(pb_light){0, 0, 1, -1}, 1));
    BAD("text", pb_draw_text(c, NULL, 0, 0, NULL));
    BAD("UTF-8", pb_draw_text(c, "caf\xe9", 0, 0, NULL));
    BAD("flags", pb_draw_text(c, "a", 0, 0, &(pb_text_style){.flags = 64}));
    BAD("two", pb_draw_text(c, "a", 0, 0, &(pb_text_style){.flags = PB_TEXT_CENTER | PB_TEXT_RIGHT}));
    BAD("text", pb_draw_text_box(c, NULL, &area, NULL));
    BAD("area", pb_draw_text_box(c, "a", NULL, NULL));
    BAD("tiles", pb_draw_tiles(c, NULL, r->sprites, 0, 0, NULL, 0));
    BAD("sprites", pb_draw_tiles(c, r->tiles, NULL, 0, 0, NULL, 0));
    BAD("lights", pb_draw_tiles(c, r->tiles, r->sprites, 0, 0, NULL, 1));
    BAD("levels", pb_draw_tiles(c, r->tiles, r->sprites, 0, 0, table, -1));
    BAD("map", pb_draw_map(c, NULL, &area, 0));
    BAD("view", pb_draw_map(c, r->map, NULL, 0));
    BAD("map", pb_draw_map_layer(c, NULL, 0, &area, 0));
    BAD("width", pb_draw_map_layer(c, r->map, 0, &negative, 0));
    FAILS(PB_ERROR_NOT_FOUND, "layer -1", pb_draw_map_layer(c, r->map, -1, &area, 0));
    BAD("stage", pb_draw_model(c, NULL, r->model, &still, 0, 0));
    BAD("model", pb_draw_model(c, r->stage, NULL, &still, 0, 0));
    BAD("placement", pb_draw_model(c, r->stage, r->model, NULL, 0, 0));
    BAD("flags", pb_draw_model(c, r->stage, r->model, &still, 4, 0));
    BAD("stage", pb_draw_portrait(c, NULL, r->model, &area, &portrait));
    BAD("model", pb_draw_portrait(c, r->stage, NULL, &area, &portrait));
    BAD("area", pb_draw_portrait(c, r->stage, r->model, NULL, &portrait));
    BAD("portrait", pb_draw_portrait(c, r->stage, r->model, &area, NULL));
    BAD("height", pb_draw_portrait(c, r->stage, r->model, &area, &(pb_portrait){moment, -1, 0, 0, 0, 0}));
    OK(pb_canvas_pixels(c, &own));
    CHECK(count_pixels(&own, 0) == WIDTH * HEIGHT);
    BAD("shares", pb_draw_surface(c, &own, 1, 1));
}

// Any position is clipped, and any number of a model's is taken.
static void extremes(pb_canvas *c, rig *r) {
    const int far[] = {INT_MIN, INT_MIN + 1, -65536, -1, 0, 1, 65535, INT_MAX - 1, INT_MAX};
    OK(pb_tiles_set(r->tiles, 0, 0, &(pb_tile){65534, 255, PB_TILE_TRANSPOSED}));
    for (int i = 0; i < 81; i++) {
        int x = far[i % 9], y = far[i / 9];
        pb_rect box = {x, y, 65535, i % 2 * 65535};
        pb_transform place;
        OK(pb_canvas_clip(c, i % 4 ? NULL : &box));
        OK(pb_draw_fill(c, &box, 1));
        OK(pb_draw_line(c, x, y, y, x / 2, 1));
        OK(pb_draw_surface(c, &(pb_surface){table, 16, 16, 16}, x, y));
        OK(pb_draw_custom(c, &box, ignore, NULL));
        OK(pb_draw_sprite(c, &r->sprite, x, y, &(pb_ink){table, table, (uint32_t)i % 4}));
        OK(pb_draw_outline(c, &r->sprite, x, y, 1, 0));
        OK(pb_draw_remap(c, &box, table));
        OK(pb_draw_remap_under(c, &r->sprite, x, y, table, (uint32_t)i % 4));
        OK(pb_draw_darkness(c, i % 2 ? NULL : &box, table + 1, 255, &(pb_light){x, y, 4095, 65535 * (i % 2)}, 1));
        OK(pb_draw_text(c, "a\nb", x, y, &(pb_text_style){.flags = PB_TEXT_SHADOW | (i % 2 ? PB_TEXT_BOTTOM : 0)}));
        OK(pb_draw_text_box(c, "a b", &box, NULL));
        OK(pb_draw_tiles(c, r->tiles, r->sprites, x, y, table, 2));
        OK(pb_draw_map(c, r->map, &box, (uint32_t)x));
        OK(pb_tiles_cell_at(r->tiles, x, y, &a, &b));
        OK(pb_map_tile_at(r->map, 2, x, y, &(pb_tile){0, 0, 0}));
        OK(pb_sprite_pixel(&r->sprite, x, y, &a));
        OK(pb_palette_cycle(&r->palette, 9, (uint8_t)y, x));
        OK(pb_model_blend(r->model, &(pb_moment){0, x, 0}, &(pb_moment){-1, y, PB_LOOP}, x));
        OK(pb_transform_place(&(pb_vector){x, y, x}, x, y, x, y, &place));
        OK(pb_model_tag(r->model, "", &place));
        OK(pb_stage_set_light(r->stage, &(pb_vector){x, y, 0}, y));
        OK(pb_stage_begin(r->stage, &(pb_camera){{x, y, 0}, x, y, x, x < 1 ? 1 : x, y < 0 ? y : 0, INT_MAX, (uint32_t)i % 2}, &box));
        OK(pb_draw_model(c, r->stage, r->model, &place, PB_MODEL_OUTLINE, 1));
        OK(pb_draw_portrait(c, r->stage, r->model, &box, &(pb_portrait){{0, x, 0}, y & 65535, x, y, 0, 0}));
    }
    OK(pb_list_finish(r->list, ignore, NULL));
}

// Null, an impossible length, another kind of file, and one that is cut short.
#define REFUSES_BAD_FILES(function, type, good) do { \
    type *made = (type *)table; \
    file cut = {malloc(good.length / 2), good.length / 2}; \
    memcpy(cut.bytes, good.bytes, cut.length); \
    BAD("bytes", function(NULL, 9, &made)); \
    CHECK(made == NULL); \
    BAD("length", function(good.bytes, SIZE_MAX, &made)); \
    BAD("out", function(good.bytes, good.length, NULL)); \
    FAILS(PB_ERROR_FILE, " ", function("<html></html>", 13, &made)); \
    FAILS(PB_ERROR_FILE, " ", function(good.bytes, 0, &made)); \
    FAILS(PB_ERROR_FILE, " ", function(cut.bytes, cut.length, &made)); \
    free(cut.bytes); \
} while (0)

static void sprites(rig *r) {
    pb_sprites *made;
    pb_sprite sprite = r->sprite;
    const void *bytes;
    size_t length;
    REFUSES_BAD_FILES(pb_sprites_wrap, pb_sprites, r->clx_file);
    REFUSES_BAD_FILES(pb_sprites_load, pb_sprites, r->clx_file);
    BAD("surface", pb_sprites_from_surface(NULL, 1, 1, 0, &made));
    BAD("divide", pb_sprites_from_surface(&r->surface, 0, 1, 0, &made));
    BAD("divide", pb_sprites_from_surface(&r->surface, 7, 1, 0, &made));
    BAD("transparent", pb_sprites_from_surface(&r->surface, 1, 1, 256, &made));
    BAD("65,535", pb_sprites_from_surface(&(pb_surface){table, 256, 256, 256}, 1, 1, 0, &made));
    BAD("sprites", pb_sprites_bytes(NULL, &bytes, &length));
    BAD("bytes", pb_sprites_bytes(r->sprites, NULL, &length));
    BAD("length", pb_sprites_bytes(r->sprites, &bytes, NULL));
    CHECK(!pb_sprites_list_count(NULL) && !pb_sprites_frame_count(NULL, 0) && !pb_sprites_frame_count(r->sprites, -1));
    BAD("sprites", pb_sprites_get(NULL, 0, 0, &sprite));
    BAD("out", pb_sprites_get(r->sprites, 0, 0, NULL));
    FAILS(PB_ERROR_NOT_FOUND, "frame 65536 in list 0", pb_sprites_get(r->sprites, 0, 65536, &sprite));
    FAILS(PB_ERROR_NOT_FOUND, "list -2147483648", pb_sprites_get(r->sprites, INT_MIN, 0, &sprite));
    BAD("no frame", pb_draw_sprite(&r->canvas, &sprite, 0, 0, NULL));
    BAD("bytes", pb_sprite_wrap(NULL, 9, &sprite));
    BAD("out", pb_sprite_wrap(r->sprite.bytes, r->sprite.length, NULL));
    for (length = 0; length < r->sprite.length; length++)
        FAILS(PB_ERROR_FILE, "offset", pb_sprite_wrap(r->sprite.bytes, length, &sprite));
    BAD("sprite", pb_sprite_size(NULL, &a, &b));
    BAD("height", pb_sprite_size(&r->sprite, &a, NULL));
    BAD("sprite", pb_sprite_pixel(NULL, 0, 0, &a));
    BAD("out", pb_sprite_pixel(&r->sprite, 0, 0, NULL));
    BAD("sprite", pb_sprite_solid_bounds(NULL, &(pb_rect){0, 0, 0, 0}));
    BAD("out", pb_sprite_solid_bounds(&r->sprite, NULL));
    BAD("sprite", pb_sprite_recolor(&sprite, table));
    BAD("trn", pb_sprite_recolor(&r->sprite, NULL));
    pb_sprites_free(NULL);
}

static void colors_and_fonts(rig *r) {
    pb_font *font;
    BAD("bytes", pb_palette_parse(NULL, 768, &r->palette));
    BAD("out", pb_palette_parse(table, 768, NULL));
    FAILS(PB_ERROR_FILE, " ", pb_palette_parse("JASC-PAL\n0100\n1\nred", 19, &r->palette));
    BAD("palette", pb_palette_fade(NULL, 0, 1));
    BAD("palette", pb_palette_tint(NULL, 0, 1));
    BAD("palette", pb_palette_flash(NULL, 0, 1));
    BAD("palette", pb_palette_cycle(NULL, 0, 1, 1));
    BAD("palette", pb_palette_nearest(NULL, 0, table));
    BAD("out", pb_palette_nearest(&r->palette, 0, NULL));
    BAD("from", pb_palette_trn(NULL, &r->palette, table));
    BAD("to", pb_palette_trn(&r->palette, NULL, table));
    BAD("out", pb_palette_trn(&r->palette, &r->palette, NULL));
    BAD("palette", pb_palette_blend_table(NULL, table));
    BAD("out", pb_palette_blend_table(&r->palette, NULL));
    BAD("palette", pb_palette_light_tables(NULL, 1, table));
    BAD("levels", pb_palette_light_tables(&r->palette, 256, table));
    BAD("out", pb_palette_light_tables(&r->palette, 1, NULL));
    REFUSES_BAD_FILES(pb_font_wrap, pb_font, r->font_file);
    BAD("sprites", pb_font_from_sprites(NULL, 1, 0, &font));
    BAD("spacing", pb_font_from_sprites(r->sprites, 128, 0, &font));
    BAD("line_height", pb_font_from_sprites(r->sprites, 1, -1, &font));
    BAD("text", pb_font_measure(r->font, NULL, 0, &a, &b));
    BAD("wrap_width", pb_font_measure(r->font, "a", -1, &a, &b));
    BAD("width", pb_font_measure(r->font, "a", 0, NULL, &b));
    pb_font_free(NULL);
}

static void maps(rig *r) {
    pb_tiles *tiles;
    pb_map *map;
    pb_tile tile = {0, 0, 0};
    pb_object object;
    pb_string text;
    BAD("grid", pb_tiles_new(NULL, &tiles));
    BAD("width", pb_tiles_new(&(pb_grid){0, 4, 8, 8, 0, 0, 0}, &tiles));
    BAD("cell", pb_tiles_new(&(pb_grid){4, 4, 0, 8, 0, 0, 0}, &tiles));
    BAD("flags", pb_tiles_new(&(pb_grid){4, 4, 8, 8, 0, 0, 2}, &tiles));
    BAD("tiles", pb_tiles_set(NULL, 0, 0, &tile));
    BAD("tile", pb_tiles_set(r->tiles, 0, 0, NULL));
    BAD("frame", pb_tiles_set(r->tiles, 0, 0, &(pb_tile){65535, 0, 0}));
    BAD("light", pb_tiles_set(r->tiles, 0, 0, &(pb_tile){0, 256, 0}));
    BAD("tiles", pb_tiles_get(NULL, 0, 0, &tile));
    BAD("out", pb_tiles_get(r->tiles, 0, 0, NULL));
    BAD("tiles", pb_tiles_cell_at(NULL, 0, 0, &a, &b));
    BAD("row", pb_tiles_cell_at(r->tiles, 0, 0, &a, NULL));
    pb_tiles_free(NULL);

    BAD("bytes", pb_map_wrap(NULL, 9, NULL, 0, &map));
    BAD("tileset", pb_map_wrap(r->map_file.bytes, r->map_file.length, NULL, 9, &map));
    FAILS(PB_ERROR_FILE, " ", pb_map_wrap(r->map_file.bytes, r->map_file.length / 2, NULL, 0, &map));
    BAD("map", pb_map_palette(NULL, &r->palette));
    BAD("out", pb_map_palette(r->map, NULL));
    BAD("map", pb_map_bounds(NULL, &object.area));
    BAD("out", pb_map_bounds(r->map, NULL));
    CHECK(!pb_map_sprites(NULL) && !pb_map_layer_count(NULL) && !pb_map_object_count(NULL));
    BAD("name", pb_map_find_layer(r->map, NULL, &a));
    BAD("out", pb_map_find_layer(r->map, "far", NULL));
    FAILS(PB_ERROR_NOT_FOUND, "'sky'", pb_map_find_layer(r->map, "sky", &a));
    FAILS(PB_ERROR_NOT_FOUND, "layer 5", pb_map_tile_at(r->map, 5, 0, 0, &tile));
    BAD("out", pb_map_tile_at(r->map, 2, 0, 0, NULL));
    FAILS(PB_ERROR_NOT_FOUND, "object -1", pb_map_object(r->map, -1, &object));
    BAD("out", pb_map_object(r->map, 0, NULL));
    BAD("map", pb_map_property(NULL, PB_OF_MAP, 0, "n", &text));
    BAD("owner", pb_map_property(r->map, 4, 0, "n", &text));
    FAILS(PB_ERROR_NOT_FOUND, "property", pb_map_property(r->map, PB_OF_MAP, 0, "m", &text));
    BAD("name", pb_map_int_property(r->map, PB_OF_MAP, 0, NULL, 0, &a));
    BAD("number", pb_map_int_property(r->map, PB_OF_TILE, -2, "n", 0, &a));
    pb_map_free(NULL);

    // A name that is longer than any message.
    char name[2000] = {0};
    FAILS(PB_ERROR_NOT_FOUND, "xxx", pb_map_find_layer(r->map, memset(name, 'x', sizeof name - 1), &a));
}

static bool read_nonsense(void *context, const char *name, const void **bytes, size_t *length) {
    (void)name;
    *bytes = context;
    *length = 200;
    return true;
}

static void models(rig *r) {
    pb_model *model;
    pb_stage *stage;
    pb_transform place = still;
    pb_camera blind = camera;
    file last = {NULL, 0};
    BAD("name", pb_model_load(NULL, read_for_model, &last, &model));
    BAD("read", pb_model_load(MODEL, NULL, NULL, &model));
    FAILS(PB_ERROR_FILE, "lost.iqm: it cannot be read", pb_model_load("lost.iqm", read_for_model, &last, &model));
    FAILS(PB_ERROR_FILE, "cannot be read", pb_model_load("a.iqm", read_nonsense, NULL, &model));
    FAILS(PB_ERROR_FILE, "a.iqm", pb_model_load("a.iqm", read_nonsense, table, &model));
    BAD("model", pb_model_palette(NULL, &r->palette));
    BAD("out", pb_model_find_animation(r->model, "", NULL, NULL, NULL));
    FAILS(PB_ERROR_NOT_FOUND, "'fly'", pb_model_find_animation(r->model, "fly", &a, NULL, NULL));
    BAD("model", pb_model_pose(NULL, &moment));
    BAD("moment", pb_model_pose(r->model, NULL));
    FAILS(PB_ERROR_NOT_FOUND, "animation 1", pb_model_pose(r->model, &(pb_moment){1, 0, 0}));
    BAD("to", pb_model_blend(r->model, &moment, NULL, 0));
    BAD("placement", pb_model_tag(r->model, "", NULL));
    FAILS(PB_ERROR_NOT_FOUND, "'tail'", pb_model_tag(r->model, "tail", &place));
    BAD("position", pb_transform_place(NULL, 0, 0, 0, PB_ONE, &place));
    BAD("out", pb_transform_place(&up, 0, 0, 0, PB_ONE, NULL));
    BAD("width", pb_stage_new(-5, 8, &stage));
    BAD("stage", pb_stage_begin(NULL, &camera, &area));
    BAD("camera", pb_stage_begin(r->stage, NULL, &area));
    BAD("area", pb_stage_begin(r->stage, &camera, NULL));
    blind.farthest = blind.nearest;
    BAD("camera", pb_stage_begin(r->stage, &blind, &area));
    BAD("stage", pb_stage_set_light(NULL, &up, 0));
    BAD("towards", pb_stage_set_light(r->stage, NULL, 0));
    pb_stage_free(NULL);
    pb_model_free(NULL);
}

static void sounds(rig *r) {
    int16_t samples[4] = {0};
    pb_sound *sound;
    REFUSES_BAD_FILES(pb_sound_wrap, pb_sound, r->sound_file);
    REFUSES_BAD_FILES(pb_music_wrap, pb_music, r->music_file);
    BAD("samples", pb_sound_from_samples(NULL, 4, &sound));
    BAD("count", pb_sound_from_samples(samples, 0, &sound));
    BAD("out", pb_mixer_new(NULL));
    BAD("mixer", pb_mixer_mix(NULL, samples, 2));
    BAD("samples", pb_mixer_mix(r->mixer, NULL, 2));
    BAD("length", pb_mixer_mix(r->mixer, samples, SIZE_MAX / 4));
    BAD("mixer", pb_mixer_play(NULL, r->sound, NULL, NULL));
    BAD("sound", pb_mixer_play(r->mixer, NULL, NULL, NULL));
    BAD("volume", pb_mixer_play(r->mixer, r->sound, &(pb_effect){256, 0, 0, 0, 0}, NULL));
    BAD("pan", pb_mixer_change(r->mixer, 1, &(pb_effect){1, 128, 0, 0, 0}));
    BAD("effect", pb_mixer_change(r->mixer, 1, NULL));
    BAD("mixer", pb_mixer_stop(NULL, 1));
    BAD("mixer", pb_mixer_stop_effects(NULL));
    BAD("music", pb_mixer_play_music(r->mixer, NULL, 0, 0));
    BAD("flags", pb_mixer_play_music(r->mixer, r->music, 0, 2));
    BAD("milliseconds", pb_mixer_stop_music(r->mixer, -1));
    BAD("mixer", pb_mixer_pause_music(NULL, true));
    BAD("mixer", pb_mixer_set_volumes(NULL, 1, 1));
    BAD("mixer", pb_mixer_reset(NULL));
    CHECK(!pb_mixer_is_playing(NULL, 1) && !pb_mixer_has_music(NULL));
    pb_sound_free(NULL);
    pb_music_free(NULL);
    pb_mixer_free(NULL);
}

static void screens(rig *r) {
    pb_screen *screen;
    pb_mixer *mixer;
    uint32_t buttons;
    setenv("POCKETBLIT_BACKEND", "vga", 1);
    FAILS(PB_ERROR_DEVICE, "POCKETBLIT_BACKEND is 'vga'", pb_screen_open("", NULL, &screen));
    setenv("POCKETBLIT_BACKEND", "headless-c8", 1);
    BAD("title", pb_screen_open(NULL, NULL, &screen));
    BAD("width", pb_screen_open("", &(pb_screen_options){-1, 0, 0, 0}, &screen));
    BAD("rate", pb_screen_open("", &(pb_screen_options){0, 0, -1, 0}, &screen));
    BAD("flags", pb_screen_open("", &(pb_screen_options){0, 0, 0, 8}, &screen));
    BAD("out", pb_screen_open("", NULL, NULL));
    OK(pb_screen_open("", NULL, &screen));
    BAD("screen", pb_screen_tick(NULL, &buttons));
    BAD("buttons", pb_screen_tick(screen, NULL));
    BAD("screen", pb_screen_follow_refresh(NULL));
    CHECK(!pb_screen_frame_is_due(NULL) && !pb_screen_seed(NULL));
    BAD("screen", pb_screen_set_palette(NULL, &r->palette));
    BAD("palette", pb_screen_set_palette(screen, NULL));
    BAD("screen", pb_screen_show(NULL, r->list));
    BAD("list", pb_screen_show(screen, NULL));
    BAD("size", pb_screen_show(screen, r->list));
    BAD("frame", pb_screen_present(screen, NULL));
    BAD("size", pb_screen_present(screen, &r->surface));
    BAD("screen", pb_screen_mixer(NULL, &mixer));
    BAD("out", pb_screen_mixer(screen, NULL));
    // It is not ours to free.
    OK(pb_screen_mixer(screen, &mixer));
    pb_mixer_free(mixer);
    OK(pb_mixer_stop_effects(mixer));
    pb_screen_close(screen);
    pb_screen_close(NULL);
}

void test_arguments(rig *r) {
    BAD("allocate", pb_set_allocator(&(pb_allocator){NULL, NULL, NULL}));
    canvases(r);
    drawing(&r->canvas, r);
    drawing(pb_list_canvas(r->list), r);
    OK(pb_list_finish(r->list, ignore, NULL));
    extremes(&r->canvas, r);
    extremes(pb_list_canvas(r->list), r);
    sprites(r);
    colors_and_fonts(r);
    maps(r);
    models(r);
    sounds(r);
    screens(r);
}
