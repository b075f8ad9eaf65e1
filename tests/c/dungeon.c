// Dungeons: their pixels, and all that a caller can do wrong with them.
#include "rig.h"

enum { CELL_WIDTH = 16, CELL_HEIGHT = 8, SIDE = 24, SHADES = 4, FLOORS = 2, KINDS = 5, ACTOR = KINDS };

// A level, with what is needed to draw it as plain sprites too.
typedef struct {
    rig *r;
    pb_sprites *art;
    pb_sprite frames[KINDS + 1];
    pb_dungeon *dungeon;
    pb_cell cells[SIDE][SIDE];
    pb_view view;
    // What the dungeon is being drawn on, and the last spot that it gave.
    pb_canvas *canvas;
    pb_spot *spot;
    int calls;
} level;

static uint8_t shades[SHADES][256], blend[65536], expected[HEIGHT][WIDTH];
static const pb_surface wanted = {expected, WIDTH, HEIGHT, WIDTH};
static const pb_dungeon_options options = {WIDTH, HEIGHT, shades[0], SHADES, blend, 0, 0};
static const pb_rect corner = {0, 0, 8, 8};
static uint32_t seed = 1;

static int roll(int count) { return (int)((seed = seed * 1664525 + 1013904223) >> 16) % count; }

static void ignore(void *context, const pb_surface *pixels, int x, int y) { (void)context, (void)pixels, (void)x, (void)y; }

static void get_cell(void *context, int column, int row, pb_cell *cell) {
    CHECK(column >= 0 && column < SIDE && row >= 0 && row < SIDE && cell->piece == -1 && cell->arch == -1 && !cell->flags);
    *cell = ((level *)context)->cells[row][column];
}

static pb_rect bar_of(pb_rect box) { return (pb_rect){box.x + 2, box.y - 19, 11, 2}; }

static void draw_actor(void *context, pb_spot *spot, const pb_turn *turn) {
    level *l = context;
    pb_rect bar = bar_of(turn->bounds);
    pb_ink ink = turn->ink;
    pb_canvas *canvas;
    ink.flags = turn->place.column % 2 ? PB_FLIP_X : 0;
    OK(pb_spot_draw_outline(spot, &l->frames[ACTOR], turn->bounds.x + 3, turn->bounds.y - 17, 200, 0));
    OK(pb_spot_canvas(spot, &bar, &canvas));
    OK(pb_draw_fill(canvas, NULL, (uint8_t)(201 + turn->place.row)));
    OK(pb_spot_draw_sprite(spot, &l->frames[ACTOR], turn->bounds.x + 3, turn->bounds.y - 17, &ink));
    l->spot = spot;
    l->calls++;
}

// Each frame is three cells high. The floors are boxes, and the rest have holes.
static void make_art(level *l) {
    static uint8_t pixels[KINDS + 1][3 * CELL_HEIGHT][CELL_WIDTH];
    for (int kind = 0; kind <= KINDS; kind++)
        for (int y = kind < FLOORS ? 2 * CELL_HEIGHT : 0; y < 3 * CELL_HEIGHT; y++)
            for (int x = 0; x < CELL_WIDTH; x++) pixels[kind][y][x] = (uint8_t)(kind < FLOORS || roll(3) ? 16 + roll(100) : 0);
    pb_surface sheet = {pixels, CELL_WIDTH, (KINDS + 1) * 3 * CELL_HEIGHT, CELL_WIDTH};
    OK(pb_sprites_from_surface(&sheet, CELL_WIDTH, 3 * CELL_HEIGHT, 0, &l->art));
    for (int kind = 0; kind <= KINDS; kind++) OK(pb_sprites_get(l->art, 0, kind, &l->frames[kind]));
    for (int i = 0; i < SHADES * 256; i++) shades[i / 256][i % 256] = (uint8_t)(i % 16 + i / 256 < 16 ? i + i / 256 : 0);
    for (int i = 0; i < 65536; i++) blend[i] = (uint8_t)((3 * (i >> 8) + (i & 255)) / 4);
}

// Walls stand in every other column, so none lets a neighbour go first.
static void make_cells(level *l) {
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            pb_cell cell = {roll(FLOORS + 1) - 1, -1, -1, roll(SHADES), (uint32_t)roll(2) * PB_CELL_FADING};
            if (column % 2 && roll(2)) cell.floor = cell.piece, cell.piece = FLOORS + roll(KINDS - FLOORS);
            if (column % 2 && !roll(4)) cell.arch = FLOORS + roll(KINDS - FLOORS);
            if (!roll(5)) cell.flags |= PB_CELL_OCCUPIED;
            l->cells[row][column] = cell;
        }
    l->view = (pb_view){SIDE, SIDE, 21, 11, get_cell, draw_actor, l, 0, NULL, 0, {0, 0}};
}

static pb_status make_dungeon(level *l, uint32_t flags) {
    pb_pieces *pieces;
    pb_status status = pb_pieces_new(CELL_WIDTH, CELL_HEIGHT, flags, &pieces);
    l->dungeon = NULL;
    for (int kind = 0, number; kind < KINDS && status == PB_OK; kind++) {
        status = pb_pieces_add_sprite(pieces, &l->frames[kind], kind < FLOORS ? PB_ROLE_FLOOR : PB_ROLE_WALL, &number);
        CHECK(status != PB_OK || number == kind);
    }
    if (status == PB_OK) status = pb_dungeon_new(pieces, &options, &l->dungeon);
    pb_pieces_free(pieces);
    return status;
}

// The plain way: every floor, and then every cell's wall, actor and arch, as sprites.
static void paint_expected(level *l) {
    pb_canvas canvas;
    OK(pb_canvas_wrap(&wanted, &canvas));
    OK(pb_draw_fill(&canvas, NULL, 0));
    for (int step = 0; step < 2 * 2 * SIDE * SIDE; step++) {
        int column = step % SIDE, row = step / SIDE % (2 * SIDE) - column;
        if (row < 0 || row >= SIDE) continue;
        pb_cell cell = l->cells[row][column];
        pb_rect box = {l->view.x + (column - row) * CELL_WIDTH / 2, l->view.y + (column + row) * CELL_HEIGHT / 2, 0, 0};
        pb_ink lit = {shades[cell.shade], NULL, 0}, wall = {lit.trn, cell.flags & PB_CELL_FADING ? blend : NULL, 0};
        int top = box.y - 2 * CELL_HEIGHT, floor = cell.piece < FLOORS ? cell.piece : cell.floor;
        if (step < 2 * SIDE * SIDE) {
            if (floor >= 0) pb_draw_sprite(&canvas, &l->frames[floor], box.x, top, &lit);
            continue;
        }
        if (cell.piece >= FLOORS) pb_draw_sprite(&canvas, &l->frames[cell.piece], box.x, top, &wall);
        if (cell.flags & PB_CELL_OCCUPIED) {
            pb_rect bar = bar_of(box);
            lit.flags = column % 2 ? PB_FLIP_X : 0;
            pb_draw_outline(&canvas, &l->frames[ACTOR], box.x + 3, top - 1, 200, 0);
            pb_draw_fill(&canvas, &bar, (uint8_t)(201 + row));
            pb_draw_sprite(&canvas, &l->frames[ACTOR], box.x + 3, top - 1, &lit);
        }
        if (cell.arch >= 0) pb_draw_sprite(&canvas, &l->frames[cell.arch], box.x, top, &wall);
    }
}

// How many of the rig's pixels are not those of every `step`th expected column.
static int differences(rig *r, int step) {
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH / step; x++) count += *pixel(&r->surface, x, y) != expected[y][step * x];
    return count;
}

// Draws the view into the rig's surface: through `list`, or at once if that is null.
static void show(level *l, pb_list *list) {
    OK(pb_draw_fill(&l->r->canvas, NULL, 255));
    l->canvas = list ? pb_list_canvas(list) : &l->r->canvas;
    OK(pb_draw_dungeon(l->canvas, l->dungeon, &l->view));
    if (list) OK(pb_list_finish(list, copy_rows, &l->r->canvas));
}

static void pixels(level *l) {
    pb_list *small, *even;
    OK(pb_list_new(WIDTH, HEIGHT, 600, &small));
    OK(pb_list_new(WIDTH, HEIGHT, 0, &even));
    OK(pb_list_even_columns(even));
    pb_list *lists[] = {NULL, l->r->list, small, even};
    for (uint32_t flags = 0; flags <= PB_PIECES_EVEN_COLUMNS; flags++) {
        OK(make_dungeon(l, flags));
        for (int camera = 0; camera < 3; camera++) {
            l->view.x = roll(120) - 40, l->view.y = roll(60) - 30;
            paint_expected(l);
            CHECK(count_pixels(&wanted, 200) > 50);
            for (int i = 0; i < 4; i++) show(l, lists[i]), CHECK(differences(l->r, lists[i] == even ? 2 : 1) == 0);
            shades[2][20 + camera] ^= 64;
            OK(pb_dungeon_set_shades(l->dungeon, shades[0], 3));
        }
        pb_dungeon_free(l->dungeon);
    }
    pb_list_free(small);
    pb_list_free(even);
}

static void views(level *l) {
    static pb_place places[SIDE * SIDE];
    OK(make_dungeon(l, 0));
    paint_expected(l);
    l->view.occupied = places;
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint32_t *flags = &l->cells[i / SIDE][i % SIDE].flags;
        if (*flags & PB_CELL_OCCUPIED) places[l->view.occupied_count++] = (pb_place){i % SIDE, i / SIDE};
        *flags &= ~(uint32_t)PB_CELL_OCCUPIED;
    }
    places[l->view.occupied_count++] = (pb_place){INT_MIN, INT_MAX};
    show(l, l->r->list);
    CHECK(differences(l->r, 1) == 0);

    l->view.flags = PB_VIEW_LIGHT_BY_PIXEL;
    show(l, NULL);
    CHECK(differences(l->r, 1) > 500);
    for (int y = 0; y < HEIGHT; y++) memcpy(expected[y], pixel(&l->r->surface, 0, y), WIDTH);
    show(l, l->r->list);
    CHECK(differences(l->r, 1) == 0);

    l->view.flags |= PB_VIEW_FIRST_CELL;
    for (int i = 0; i < 8; i++) {
        int far = i & 1 ? INT_MIN : INT_MAX;
        l->cells[1][i] = (pb_cell){far, far, far, far, 0};
        l->view.x = i & 2 ? far : 0, l->view.y = i & 4 ? far : 0, l->view.first_cell = (pb_place){far, 3};
        show(l, l->r->list);
        CHECK((count_pixels(&l->r->surface, 0) == WIDTH * HEIGHT) == (i >= 2));
    }
    pb_dungeon_free(l->dungeon);
}

static void note_order(void *context, pb_spot *spot, const pb_turn *turn) {
    (void)spot;
    ((level *)context)->calls = 10 * ((level *)context)->calls + turn->place.column;
}

// A wall along x lets who is behind it go first, unless the game's own walk starts right of it.
static void first_cell(level *l) {
    OK(make_dungeon(l, 0));
    for (int i = 0; i < SIDE * SIDE; i++) l->cells[i / SIDE][i % SIDE] = (pb_cell){0, -1, -1, 0, 0};
    l->cells[2][1].piece = l->cells[2][2].piece = FLOORS;
    l->cells[2][2].flags = l->cells[1][3].flags = PB_CELL_OCCUPIED;
    l->view.occupant = note_order;
    l->calls = 0, show(l, NULL), CHECK(l->calls == 32);
    l->view.flags = PB_VIEW_FIRST_CELL, l->view.first_cell = (pb_place){2, 0};
    l->calls = 0, show(l, NULL), CHECK(l->calls == 23);
    pb_dungeon_free(l->dungeon);
}

static void refuse_spot(level *l, pb_spot *spot) {
    pb_canvas *canvas;
    BAD("spot", pb_spot_draw_sprite(spot, &l->frames[0], 0, 0, NULL));
    BAD("spot", pb_spot_draw_outline(spot, &l->frames[0], 0, 0, 1, 0));
    BAD("spot", pb_spot_canvas(spot, &corner, &canvas));
    CHECK(!canvas);
}

// All that must fail, or wait, while the dungeon is being drawn.
static void meddle(level *l) {
    pb_canvas other;
    OK(pb_canvas_wrap(&wanted, &other));
    BAD("dungeon", pb_draw_dungeon(&other, l->dungeon, &l->view));
    BAD("dungeon", pb_dungeon_set_shades(l->dungeon, shades[1], 1));
    pb_dungeon_free(l->dungeon);
    if (l->canvas != &l->r->canvas) {
        BAD("callback", pb_list_finish(l->r->list, ignore, NULL));
        BAD("callback", pb_list_even_columns(l->r->list));
        pb_list_free(l->r->list);
    }
}

static void meddle_in_cell(void *context, int column, int row, pb_cell *cell) {
    level *l = context;
    get_cell(l, column, row, cell);
    meddle(l);
    BAD("canvas", pb_draw_fill(l->canvas, NULL, 1));
}

static void meddle_in_paint(void *context, const pb_surface *pixels, int x, int y) {
    level *l = context;
    ignore(context, pixels, x, y);
    meddle(l);
    refuse_spot(l, l->spot);
    l->calls++;
}

static void meddle_in_spot(void *context, pb_spot *spot, const pb_turn *turn) {
    level *l = context;
    pb_canvas *lent;
    pb_surface pixels;
    meddle(l);
    BAD("canvas", pb_draw_fill(l->canvas, NULL, 1));
    BAD("sprite", pb_spot_draw_sprite(spot, NULL, 0, 0, NULL));
    BAD("flags", pb_spot_draw_sprite(spot, &l->frames[0], 0, 0, &(pb_ink){NULL, NULL, 64}));
    BAD("sprite", pb_spot_draw_outline(spot, &(pb_sprite){NULL, 0}, 0, 0, 1, 0));
    BAD("flags", pb_spot_draw_outline(spot, &l->frames[0], 0, 0, 1, 1));
    BAD("area", pb_spot_canvas(spot, NULL, &lent));
    BAD("width", pb_spot_canvas(spot, &(pb_rect){0, 0, -1, 1}, &lent));
    BAD("out", pb_spot_canvas(spot, &corner, NULL));
    OK(pb_spot_draw_sprite(spot, &l->frames[0], INT_MAX, INT_MIN, NULL));
    OK(pb_spot_draw_outline(spot, &l->frames[0], INT_MIN, INT_MAX, 1, 0));
    l->spot = spot;
    OK(pb_spot_canvas(spot, &turn->bounds, &lent));
    meddle(l);
    OK(pb_draw_custom(lent, &turn->bounds, meddle_in_paint, l));
    if (turn->place.row > 9) OK(pb_canvas_pixels(lent, &pixels));
    OK(pb_canvas_clip(lent, &corner));
    int calls = l->calls;
    draw_actor(l, spot, turn);
    l->calls = calls;
    BAD("canvas", pb_draw_fill(lent, NULL, 1));
    // This one is still out when the callback ends.
    OK(pb_spot_canvas(spot, &corner, &lent));
}

// The dungeon is freed in its callbacks, and still gives the right pixels.
static void callbacks(level *l) {
    paint_expected(l);
    l->view.cell = meddle_in_cell, l->view.occupant = meddle_in_spot;
    for (int i = 0; i < 2; i++) {
        OK(make_dungeon(l, 0));
        l->calls = 0;
        show(l, i ? l->r->list : NULL);
        CHECK(l->calls > 0 && differences(l->r, 1) == 0);
    }
}

// A list keeps each of its dungeons until its frame ends, in whichever way that does.
static void holding(level *l) {
    paint_expected(l);
    for (int ending = 0; ending < 3; ending++) {
        pb_dungeon *both[2];
        pb_list *list;
        OK(pb_list_new(WIDTH, HEIGHT, 0, &list));
        for (int i = 0; i < 2; i++) {
            OK(make_dungeon(l, 0));
            OK(pb_draw_dungeon(pb_list_canvas(list), both[i] = l->dungeon, &l->view));
            BAD("frame", pb_draw_dungeon(pb_list_canvas(list), l->dungeon, &l->view));
            BAD("frame", pb_draw_dungeon(&l->r->canvas, l->dungeon, &l->view));
            BAD("frame", pb_dungeon_set_shades(l->dungeon, shades[1], 1));
            refuse_spot(l, l->spot);
        }
        pb_dungeon_free(both[1]);
        if (ending == 0) OK(pb_list_finish(list, copy_rows, &l->r->canvas)), CHECK(differences(l->r, 1) == 0);
        if (ending == 1) OK(pb_list_even_columns(list));
        if (ending == 2) pb_list_free(list), list = NULL;
        OK(pb_dungeon_set_shades(both[0], shades[0], SHADES));
        pb_dungeon_free(both[0]);
        pb_list_free(list);
    }
}

static void get_from_grids(void *context, int column, int row, pb_cell *cell) {
    pb_piece_grid **grids = context;
    cell->floor = pb_piece_grid_get(grids[0], column, row);
    cell->piece = pb_piece_grid_get(grids[1], column, row);
}

// Draws the pieces and frees them, with the grids.
static void show_grids(rig *r, pb_pieces *pieces, pb_piece_grid **grids, int x, int y) {
    pb_view view = {0, 0, x, y, get_from_grids, NULL, grids, 0, NULL, 0, {0, 0}};
    pb_dungeon *dungeon;
    OK(pb_piece_grid_size(grids[1], &view.columns, &view.rows));
    OK(pb_dungeon_new(pieces, &options, &dungeon));
    pb_pieces_free(pieces);
    OK(pb_draw_dungeon(&r->canvas, dungeon, &view));
    pb_dungeon_free(dungeon);
    pb_piece_grid_free(grids[0]);
    pb_piece_grid_free(grids[1]);
}

static void from_a_map(level *l) {
    file bytes = read_file("tests/c/dungeon.map");
    pb_piece_grid *grids[2];
    pb_pieces *pieces;
    pb_canvas canvas;
    pb_map *map;
    OK(pb_map_wrap(bytes.bytes, bytes.length, NULL, 0, &map));
    OK(pb_pieces_new(12, 6, 0, &pieces));
    FAILS(PB_ERROR_FILE, "isometric", pb_pieces_add_layer(pieces, l->r->map, 2, 2, PB_ROLE_FLOOR, grids));
    FAILS(PB_ERROR_NOT_FOUND, "layer 2", pb_pieces_add_layer(pieces, map, 2, 0, PB_ROLE_FLOOR, grids));
    FAILS(PB_ERROR_NOT_FOUND, "layer -1", pb_pieces_add_layer(pieces, map, 0, -1, PB_ROLE_FLOOR, grids));
    BAD("role", pb_pieces_add_layer(pieces, map, 0, 0, 0, grids));
    BAD("map", pb_pieces_add_layer(pieces, NULL, 0, 0, PB_ROLE_FLOOR, grids));
    BAD("pieces", pb_pieces_add_layer(NULL, map, 0, 0, PB_ROLE_FLOOR, grids));
    OK(pb_pieces_add_layer(pieces, map, 0, 0, PB_ROLE_FLOOR, &grids[0]));
    OK(pb_pieces_add_layer(pieces, map, 1, 0, PB_ROLE_WALL, &grids[1]));
    OK(pb_canvas_wrap(&wanted, &canvas));
    OK(pb_draw_fill(&canvas, NULL, 0));
    OK(pb_draw_map(&canvas, map, &(pb_rect){-20, -30, WIDTH, HEIGHT}, 0));
    pb_map_free(map);
    free(bytes.bytes);
    show_grids(l->r, pieces, grids, 20, 30);
    CHECK(count_pixels(&wanted, 0) < WIDTH * HEIGHT - 200 && differences(l->r, 1) == 0);
}

// One square tile, which stands on the right of piece 1. The plan has that piece in cell 3, 0.
static const uint8_t min[] = {0, 0, 0, 0, 0, 0, 1, 0}, sol[] = {1, 1};
static const uint8_t til[] = {0, 0, 1, 0, 0, 0, 0, 0}, dun[] = {2, 0, 1, 0, 0, 0, 1, 0};
static uint8_t cel[12 + 1024] = {1, 0, 0, 0, 12, 0, 0, 0, 12, 4, 0, 0};

static void from_diablos_files(level *l) {
    pb_piece_grid *grids[2] = {NULL, NULL}, *grid;
    pb_pieces *pieces;
    int first, side;
    memset(cel + 12, 7, 1024);
    OK(pb_pieces_new(64, 32, 0, &pieces));
    BAD("pieces", pb_pieces_add_diablo(NULL, cel, sizeof cel, min, 8, sol, 2, &first));
    BAD("cel", pb_pieces_add_diablo(pieces, NULL, sizeof cel, min, 8, sol, 2, &first));
    BAD("min", pb_pieces_add_diablo(pieces, cel, sizeof cel, min, (size_t)-1, sol, 2, &first));
    BAD("sol", pb_pieces_add_diablo(pieces, cel, sizeof cel, min, 8, NULL, 2, &first));
    BAD("first", pb_pieces_add_diablo(pieces, cel, sizeof cel, min, 8, sol, 2, NULL));
    FAILS(PB_ERROR_FILE, "CEL: frame 1", pb_pieces_add_diablo(pieces, cel, 999, min, 8, sol, 2, &first));
    FAILS(PB_ERROR_FILE, "MIN", pb_pieces_add_diablo(pieces, cel, sizeof cel, min, 7, sol, 2, &first));
    OK(pb_pieces_add_diablo(pieces, cel, sizeof cel, min, 8, sol, 2, &first));
    CHECK(first == 0);
    OK(pb_pieces_add_diablo(pieces, cel, sizeof cel, min, 8, sol, 2, &first));
    CHECK(first == 2);

    BAD("dun", pb_piece_grid_from_dun(NULL, 8, til, 8, &grid));
    BAD("til", pb_piece_grid_from_dun(dun, 8, NULL, 8, &grid));
    FAILS(PB_ERROR_FILE, "DUN", pb_piece_grid_from_dun(dun, 6, til, 8, &grid));
    OK(pb_piece_grid_from_dun(dun, 8, til, 8, &grid));
    BAD("grid", pb_piece_grid_size(NULL, &side, &first));
    BAD("rows", pb_piece_grid_size(grid, &side, NULL));
    BAD("grid", pb_piece_grid_set(NULL, 0, 0, 0));
    BAD("piece", pb_piece_grid_set(grid, 0, 0, 65535));
    OK(pb_piece_grid_set(grid, INT_MAX, -1, 1));
    OK(pb_piece_grid_set(grid, 2, 0, -1));
    OK(pb_piece_grid_set(grid, 0, 1, 2));
    CHECK(pb_piece_grid_get(grid, 3, 0) == 1 && pb_piece_grid_get(grid, 0, 1) == 2 && pb_piece_grid_get(grid, 2, 0) == -1);
    CHECK(pb_piece_grid_get(grid, 4, 0) == -1 && pb_piece_grid_get(NULL, 0, 0) == -1);
    grids[1] = grid;
    show_grids(l->r, pieces, grids, -100, 0);
    CHECK(count_pixels(&l->r->surface, 7) == 1024 && *pixel(&l->r->surface, 28, 48) == 7 && *pixel(&l->r->surface, 59, 79) == 7);
}

static void arguments(level *l) {
    pb_pieces *pieces;
    pb_dungeon *dungeon;
    int number;
    BAD("out", pb_pieces_new(16, 8, 0, NULL));
    BAD("width", pb_pieces_new(-2, 8, 0, &pieces));
    BAD("256x128", pb_pieces_new(16, 130, 0, &pieces));
    BAD("multiple of 4", pb_pieces_new(18, 8, PB_PIECES_EVEN_COLUMNS, &pieces));
    BAD("flags", pb_pieces_new(16, 8, 2, &pieces));
    OK(pb_pieces_new(8, 8, 0, &pieces));
    BAD("pieces", pb_pieces_add_sprite(NULL, &l->r->sprite, PB_ROLE_WALL, &number));
    BAD("sprite", pb_pieces_add_sprite(pieces, NULL, PB_ROLE_WALL, &number));
    BAD("role", pb_pieces_add_sprite(pieces, &l->r->sprite, 3, &number));
    BAD("number", pb_pieces_add_sprite(pieces, &l->r->sprite, PB_ROLE_WALL, NULL));
    BAD("reaches outside", pb_pieces_add_sprite(pieces, &l->frames[0], PB_ROLE_WALL, &number));
    BAD("pieces", pb_dungeon_new(NULL, &options, &dungeon));
    BAD("options", pb_dungeon_new(pieces, NULL, &dungeon));
    BAD("out", pb_dungeon_new(pieces, &options, NULL));
#define BAD_OPTION(word, field, value) { \
    pb_dungeon_options wrong = options; \
    wrong.field = value; \
    BAD(word, pb_dungeon_new(pieces, &wrong, &dungeon)); \
}
    BAD_OPTION("width", width, 0) BAD_OPTION("height", sprite_height, -1) BAD_OPTION("shades", shades, NULL)
    BAD_OPTION("shade_count", shade_count, 0) BAD_OPTION("shade_count", shade_count, 33) BAD_OPTION("blend", blend, NULL)
    OK(pb_dungeon_new(pieces, &options, &dungeon));
    BAD("went into", pb_dungeon_new(pieces, &options, &l->dungeon));
    BAD("went into", pb_pieces_add_sprite(pieces, &l->r->sprite, PB_ROLE_WALL, &number));
    pb_pieces_free(pieces);

    BAD("dungeon", pb_dungeon_set_shades(NULL, shades[0], 1));
    BAD("shades", pb_dungeon_set_shades(dungeon, NULL, 1));
    BAD("shade_count", pb_dungeon_set_shades(dungeon, shades[0], SHADES + 1));
    BAD("canvas", pb_draw_dungeon(NULL, dungeon, &l->view));
    BAD("canvas", pb_draw_dungeon(&(pb_canvas){{0}}, dungeon, &l->view));
    for (int i = 0; i < 2; i++) {
        pb_canvas *canvas = i ? pb_list_canvas(l->r->list) : &l->r->canvas;
        BAD("dungeon", pb_draw_dungeon(canvas, NULL, &l->view));
        BAD("view", pb_draw_dungeon(canvas, dungeon, NULL));
#define BAD_VIEW(word, field, value) { \
    pb_view wrong = l->view; \
    wrong.field = value; \
    BAD(word, pb_draw_dungeon(canvas, dungeon, &wrong)); \
}
        BAD_VIEW("cell", cell, NULL) BAD_VIEW("columns", columns, -1) BAD_VIEW("rows", rows, 65536)
        BAD_VIEW("flags", flags, 4) BAD_VIEW("occupied", occupied_count, 1)
        l->cells[0][0].flags = 4;
        BAD("flag", pb_draw_dungeon(canvas, dungeon, &l->view));
        l->cells[0][0].flags = 0;
        OK(pb_draw_dungeon(canvas, dungeon, &l->view));
    }
    refuse_spot(l, NULL);
    pb_dungeon_free(dungeon);
    OK(pb_list_finish(l->r->list, ignore, NULL));
    pb_dungeon_free(NULL);
    pb_pieces_free(NULL);
    pb_piece_grid_free(NULL);
}

static struct { int asked, held, allowed; } books;

static void *allocate(void *context, size_t size) {
    (void)context;
    if (books.asked++ >= books.allowed) return NULL;
    books.held++;
    return malloc(size);
}

static void release(void *context, void *block) { (void)context, books.held--, free(block); }

// A frame takes no memory, and loading survives each refusal in turn.
static void memory(level *l) {
    pb_allocator allocator = {allocate, release, NULL};
    OK(pb_set_allocator(&allocator));
    books.allowed = INT_MAX;
    OK(make_dungeon(l, 0));
    int needed = books.asked;
    l->view.flags = PB_VIEW_LIGHT_BY_PIXEL;
    show(l, NULL);
    OK(pb_dungeon_set_shades(l->dungeon, shades[1], 2));
    OK(pb_draw_dungeon(pb_list_canvas(l->r->list), l->dungeon, &l->view));
    pb_dungeon_free(l->dungeon);
    CHECK(books.held > 0);
    OK(pb_list_finish(l->r->list, ignore, NULL));
    CHECK(books.asked == needed && books.held == 0);
    for (books.allowed = 0; books.allowed < needed; books.allowed++) {
        books.asked = 0;
        CHECK(make_dungeon(l, 0) == PB_ERROR_MEMORY && !l->dungeon && books.held == 0);
    }
    OK(pb_set_allocator(NULL));
}

void test_dungeon(rig *r) {
    void (*tests[])(level *) = {pixels, views, first_cell, callbacks, holding, from_a_map, from_diablos_files, arguments, memory};
    static level l;
    l.r = r;
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        make_art(&l);
        make_cells(&l);
        tests[i](&l);
        pb_sprites_free(l.art);
    }
}
