/* Reads the sprite commands of a scene file (docs/scenes.md), and the files that it names.
 * It knows nothing of Pocketblit, so any renderer can be measured with it. */
#ifndef SCENE_H
#define SCENE_H

#include <stddef.h>
#include <stdint.h>

#define SCENE_MAX_FILES 255
#define SCENE_NO_TRN 255

enum scene_verb { SCENE_DRAW, SCENE_OUTLINE, SCENE_CLEAR };

struct scene_command {
    uint8_t verb;
    uint8_t sprites;
    uint8_t trn_or_color;
    uint8_t blend_or_skip_zero;
    uint16_t list, frame;
    int32_t x, y;
};

struct scene_file {
    char *name, *path;
    uint8_t *bytes;
    size_t size;
};

struct scene_files {
    struct scene_file at[SCENE_MAX_FILES];
    size_t count;
};

struct scene {
    int width, height;
    struct scene_file palette;
    struct scene_files sprites, trns;
    struct scene_command *commands;
    /* Frame n has the commands from starts[n] up to starts[n + 1]. */
    size_t *starts;
    size_t frame_count;
};

/* Exits with a message if anything is wrong. The sprite files are read, but not checked. */
struct scene *scene_read(const char *path);
void scene_free(struct scene *scene);

#endif
