// What each way of drawing shows, on a surface and through a list.
#include "rig.h"

static uint8_t blend[65536], lights[2][256], plus_four[256];

static void paint_row_numbers(void *context, const pb_surface *pixels, int x, int y) {
    (void)context;
    for (int row = 0; row < pixels->height; row++) memset(pixel(pixels, 0, row), x + y + row, (size_t)pixels->width);
}

// Whether the frame on `c` is `rows`. It starts the next one.
static bool frame_is(rig *r, pb_canvas *c, const char *rows) {
    if (c != &r->canvas) OK(pb_list_finish(r->list, copy_rows, &r->canvas));
    bool is_right = shows(&r->surface, rows);
    OK(pb_canvas_clip(&r->canvas, NULL));
    OK(pb_draw_fill(&r->canvas, NULL, 0));
    return is_right;
}
#define SHOWS(call, rows) (OK(call), CHECK(frame_is(r, c, rows)))

static void pictures(rig *r, pb_canvas *c) {
    const pb_sprite *sprite = &r->sprite;
    uint8_t source[] = {1, 2, 9, 3, 4};
    SHOWS(pb_draw_sprite(c, sprite, 1, 0, NULL), ".12./..34/..../");
    SHOWS(pb_draw_sprite(c, sprite, -1, -1, NULL), "34./.../");
    SHOWS(pb_draw_sprite(c, sprite, 0, 0, &(pb_ink){NULL, NULL, PB_FLIP_X}), ".21/43./");
    SHOWS(pb_draw_sprite(c, sprite, 0, 0, &(pb_ink){NULL, NULL, PB_FLIP_Y}), ".34/12./");
    SHOWS(pb_draw_sprite(c, sprite, 0, 0, &(pb_ink){plus_four, NULL, 0}), "56./.78/");
    OK(pb_draw_fill(c, NULL, 1));
    SHOWS(pb_draw_sprite(c, sprite, 0, 0, &(pb_ink){plus_four, blend, 0}), "331/144/");
    SHOWS(pb_draw_sprite_part(c, sprite, &(pb_rect){1, 0, 2, 2}, 1, 0, NULL), ".2../.34./");
    SHOWS(pb_draw_sprite_part(c, sprite, &(pb_rect){1, 0, 2, 2}, 1, 0, &(pb_ink){NULL, NULL, PB_FLIP_X}), "..2./.43./");
    SHOWS(pb_draw_sprite_part(c, sprite, &(pb_rect){0, 0, 2, 1}, 0, 1, &(pb_ink){plus_four, NULL, PB_FLIP_Y}), ".../56./.../");
    SHOWS(pb_draw_outline(c, sprite, 1, 1, 7, 0), ".77../7..7./.7..7/..77./");
    SHOWS(pb_draw_fill(c, &(pb_rect){1, 0, 2, 1}, 5), ".55./..../");
    SHOWS(pb_draw_remap(c, &(pb_rect){1, 0, 2, 1}, plus_four), ".44./..../");
    SHOWS(pb_draw_remap_under(c, sprite, 0, 0, plus_four, PB_FLIP_X), ".44./44../");
    SHOWS(pb_draw_darkness(c, &(pb_rect){0, 0, 5, 3}, plus_four, 1, &(pb_light){3, 1, 1, 1}, 1), "44..4./44..4./44444./");
    SHOWS(pb_draw_line(c, 2, 0, 0, 2, 5), "..5/.5./5../");
    SHOWS(pb_draw_surface(c, &(pb_surface){source, 2, 2, 3}, 1, 0), ".12./.34./");
    SHOWS(pb_draw_custom(c, &(pb_rect){1, 1, 2, 2}, paint_row_numbers, NULL), "..../.22./.33./..../");
    OK(pb_canvas_clip(c, &(pb_rect){0, 0, 1, 1}));
    OK(pb_canvas_clip(c, &(pb_rect){1, 0, 1, 2}));
    SHOWS(pb_draw_sprite(c, sprite, 0, 0, NULL), ".2./.3./");

    OK(pb_tiles_set(r->tiles, 0, 0, &(pb_tile){0, 0, PB_FLIP_X}));
    OK(pb_tiles_set(r->tiles, 1, 0, &(pb_tile){1, 1, 0}));
    SHOWS(pb_draw_tiles(c, r->tiles, r->sprites, 1, 0, plus_four, 1), "..21999./.43.:::./");

    // Each glyph is one pixel, whose index is its code point less that of '0'.
    uint8_t glyphs[64];
    pb_sprites *page;
    pb_font *font;
    for (int i = 0; i < 64; i++) glyphs[i] = (uint8_t)(i - '0');
    OK(pb_sprites_from_surface(&(pb_surface){glyphs, 64, 1, 64}, 1, 1, -1, &page));
    OK(pb_font_from_sprites(page, 2, 3, &font));
    SHOWS(pb_draw_text(c, "12\n3", 0, 0, &(pb_text_style){.font = font, .trn = plus_four}), "5..6/..../..../7.../");
    SHOWS(pb_draw_text(c, "1", 1, 0, &(pb_text_style){font, NULL, NULL, PB_TEXT_COLOR | PB_TEXT_SHADOW, 7, 3}), ".7./..3/");
    pb_font_free(font);
    pb_sprites_free(page);
}

static pb_rect painted(const pb_surface *surface) {
    pb_sprites *whole;
    pb_sprite sprite;
    pb_rect bounds;
    OK(pb_sprites_from_surface(surface, WIDTH, HEIGHT, 0, &whole));
    OK(pb_sprites_get(whole, 0, 0, &sprite));
    OK(pb_sprite_solid_bounds(&sprite, &bounds));
    pb_sprites_free(whole);
    return bounds;
}

static pb_rect text_at(rig *r, uint32_t flags) {
    OK(pb_draw_fill(&r->canvas, NULL, 0));
    OK(pb_draw_text_box(&r->canvas, "HH", &(pb_rect){0, 0, 60, 51}, &(pb_text_style){.flags = flags}));
    return painted(&r->surface);
}

static void alignment(rig *r) {
    int width, height;
    OK(pb_font_measure(NULL, "HH HH", 20, &width, &height));
    CHECK(height == 22 && width == text_at(r, 0).width);
    CHECK(text_at(r, PB_TEXT_RIGHT).x == 60 - width && text_at(r, PB_TEXT_CENTER).x == (60 - width) / 2);
    int top = text_at(r, 0).y;
    CHECK(text_at(r, PB_TEXT_MIDDLE).y == top + 20 && text_at(r, PB_TEXT_BOTTOM).y == top + 40);
}

static pb_rect model_at(rig *r, pb_vector position, pb_fixed scale, uint32_t flags) {
    pb_transform place;
    OK(pb_draw_fill(&r->canvas, NULL, 0));
    OK(pb_transform_place(&position, 0, 0, 0, scale, &place));
    OK(pb_stage_begin(r->stage, &camera, &(pb_rect){0, 0, WIDTH, HEIGHT}));
    OK(pb_draw_model(&r->canvas, r->stage, r->model, &place, flags, 255));
    return painted(&r->surface);
}

// The model is 22 units tall, and the camera shows a unit as two pixels.
static void models(rig *r) {
    pb_vector here = {0, 0, 0};
    pb_rect plain = model_at(r, here, PB_ONE, 0), outlined = model_at(r, here, PB_ONE, PB_MODEL_OUTLINE);
    CHECK(abs(plain.height - 44) < 4 && abs(plain.y + plain.height / 2 - HEIGHT / 2) < 3);
    CHECK(outlined.y == plain.y - 1 && outlined.height == plain.height + 2);
    CHECK(abs(model_at(r, (pb_vector){0, 0, 10 * PB_ONE}, PB_ONE, 0).y - (plain.y - 20)) < 2);
    CHECK(abs(model_at(r, here, PB_ONE / 2, 0).height - 22) < 3);
    OK(pb_draw_fill(&r->canvas, NULL, 0));
    OK(pb_draw_portrait(&r->canvas, r->stage, r->model, &(pb_rect){0, 0, WIDTH, 80}, &(pb_portrait){{0, 0, 0}, 30, 0, 0, 0, 0}));
    plain = painted(&r->surface);
    CHECK(abs(plain.height - 30) < 3 && abs(plain.y - 25) < 3);
}

void draw_everything(rig *r, pb_canvas *c) {
    pb_transform place;
    OK(pb_draw_fill(c, NULL, 9));
    OK(pb_draw_map(c, r->map, &(pb_rect){-3, -70, WIDTH, 100}, 500));
    OK(pb_draw_map_layer(c, r->map, 2, &(pb_rect){-30, -5, WIDTH, HEIGHT}, 0));
    OK(pb_draw_tiles(c, r->tiles, r->sprites, 7, 79, lights[0], 2));
    OK(pb_transform_place(&(pb_vector){0, 0, 0}, 30 * PB_ONE, 0, 0, PB_ONE, &place));
    OK(pb_model_pose(r->model, &(pb_moment){0, 5 * PB_ONE / 2, 0}));
    OK(pb_stage_begin(r->stage, &camera, &(pb_rect){0, 60, WIDTH, 80}));
    OK(pb_draw_model(c, r->stage, r->model, &place, PB_MODEL_FLAT | PB_MODEL_OUTLINE, 200));
    OK(pb_draw_portrait(c, r->stage, r->model, &(pb_rect){0, 140, 50, 50}, &(pb_portrait){{-1, PB_ONE, 0}, 40, 0, 0, 0, 0}));
    for (int y = -2; y < HEIGHT; y += 3) {
        OK(pb_canvas_clip(c, y % 2 ? &(pb_rect){5, 0, 40, 150} : NULL));
        OK(pb_draw_outline(c, &r->sprite, y % WIDTH, y, 77, PB_SKIP_ZERO));
        OK(pb_draw_sprite(c, &r->sprite, y % WIDTH, y, &(pb_ink){lights[0], blend, (uint32_t)y % 4}));
    }
    OK(pb_canvas_clip(c, NULL));
    OK(pb_draw_darkness(c, &(pb_rect){1, 3, 60, 70}, lights[0], 2, (pb_light[]){{20, 30, 25, 9}, {45, 50, 20, 0}}, 2));
    OK(pb_draw_line(c, 0, 0, WIDTH, HEIGHT, 5));
    OK(pb_draw_custom(c, &(pb_rect){50, 0, 4, HEIGHT}, paint_row_numbers, NULL));
    OK(pb_draw_text(c, "AV", 3, 79, &(pb_text_style){.font = r->font}));
    OK(pb_draw_text_box(c, "D\xc3\xa9j\xc3\xa0 vu, and again", &(pb_rect){0, 70, 50, 30}, &(pb_text_style){.blend = blend}));
}

// With room for every command, and with almost none.
static void a_list_is_a_surface(rig *r) {
    size_t length = (HEIGHT - 1) * PITCH + WIDTH;
    uint8_t *expected = malloc(length);
    draw_everything(r, &r->canvas);
    memcpy(expected, r->surface.pixels, length);
    // CI compares this between machines.
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++) hash = hash * 31 + expected[i];
    printf("picture %08x\n", (unsigned)hash);
    for (size_t room = 0; room <= 400; room += 400) {
        pb_list *list;
        OK(pb_list_new(WIDTH, HEIGHT, room, &list));
        OK(pb_draw_fill(&r->canvas, NULL, 0));
        draw_everything(r, pb_list_canvas(list));
        OK(pb_list_finish(list, copy_rows, &r->canvas));
        CHECK(!memcmp(expected, r->surface.pixels, length));
        OK(pb_list_finish(list, copy_rows, &r->canvas));
        CHECK(count_pixels(&r->surface, 0) == WIDTH * HEIGHT);
        pb_list_free(list);
    }
    for (int y = 0; y < HEIGHT - 1; y++) CHECK(!memcmp(expected + y * PITCH + WIDTH, "\0\0\0", PITCH - WIDTH));
    free(expected);
}

// Rows 70 to 89 are blended, and rows 100 to 129 are kept.
static void even_columns(rig *r) {
    static uint8_t half[HEIGHT][WIDTH / 2];
    pb_canvas shown;
    OK(pb_canvas_wrap(&(pb_surface){half, WIDTH / 2, HEIGHT, WIDTH / 2}, &shown));
    draw_everything(r, &r->canvas);
    for (size_t room = 0; room <= 400; room += 400) {
        pb_list *list;
        int wrong = 0;
        memset(half, 123, sizeof half);
        OK(pb_list_new(WIDTH, HEIGHT, room, &list));
        OK(pb_list_even_columns(list));
        OK(pb_list_blend_columns(list, 70, 20, blend));
        OK(pb_list_keep_rows(list, 100, 30));
        draw_everything(r, pb_list_canvas(list));
        OK(pb_list_finish(list, copy_rows, &shown));
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH / 2; x++) {
                const uint8_t *pair = pixel(&r->surface, 2 * x, y);
                wrong += half[y][x] != (y >= 100 && y < 130 ? 123 : y >= 70 && y < 90 ? blend[256 * pair[0] + pair[1]] : pair[0]);
            }
        CHECK(wrong == 0);
        pb_list_free(list);
    }
}

void test_drawing(rig *r) {
    OK(pb_palette_blend_table(&r->palette, blend));
    OK(pb_palette_light_tables(&r->palette, 2, lights[0]));
    CHECK(blend[256 * 10 + 20] == 15 && abs(lights[0][200] - 100) < 2 && lights[1][200] == 0);
    for (int i = 0; i < 256; i++) plus_four[i] = (uint8_t)(i + 4);
    pictures(r, &r->canvas);
    pictures(r, pb_list_canvas(r->list));
    alignment(r);
    models(r);
    a_list_is_a_surface(r);
    even_columns(r);
}
