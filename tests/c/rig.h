// What the C tests share. They run in the repository's root.
#include <limits.h>
#include <pocketblit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check(bool holds, const char *what, const char *file, int line);
void check_failure(pb_status got, pb_status wanted, const char *word, const char *call, const char *file, int line);

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == PB_OK)
// The message must start with the function's name, and hold `word`.
#define FAILS(code, word, call) check_failure(call, code, word, #call, __FILE__, __LINE__)
#define BAD(word, call) FAILS(PB_ERROR_ARGUMENT, word, call)

// In a block of exactly its length, so that AddressSanitizer sees any read past it.
typedef struct { uint8_t *bytes; size_t length; } file;
file read_file(const char *path);

// A `pb_read_callback` whose context is a `file`, which the caller frees at the end.
bool read_for_model(void *context, const char *name, const void **bytes, size_t *length);
#define MODEL "tests/released/fb10988/model/portrait.iqm"

enum { WIDTH = 64, HEIGHT = 200, PITCH = 67 };

// One good value of every kind.
typedef struct {
    file clx_file, font_file, map_file, sound_file, music_file;
    pb_surface surface;
    pb_canvas canvas;
    pb_list *list;
    pb_sprites *sprites;
    // Three by two: "12." over ".34".
    pb_sprite sprite;
    pb_palette palette;
    pb_font *font;
    pb_tiles *tiles;
    pb_map *map;
    pb_model *model;
    pb_stage *stage;
    pb_mixer *mixer;
    pb_sound *sound;
    pb_music *music;
} rig;

extern const pb_camera camera;

uint8_t *pixel(const pb_surface *surface, int x, int y);
int count_pixels(const pb_surface *surface, uint8_t index);
// Whether the top-left corner is as `rows`, which end in '/'. A dot is index 0.
bool shows(const pb_surface *surface, const char *rows);
// A `pb_pixels_callback` that copies to the canvas that is its context.
void copy_rows(void *context, const pb_surface *rows, int x, int y);

void test_arguments(rig *r);
void test_drawing(rig *r);
void test_assets(rig *r);
void test_memory(rig *r);
void test_screen(rig *r);
void test_dungeon(rig *r);
void draw_everything(rig *r, pb_canvas *canvas);
