/* Plays a scene through the C interface, to be measured beside pocketblit-player. */
#include <pocketblit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scene.h"

static const char usage[] =
    "usage: player SCENE [--screen] [--crc] [--passes N]\n"
    "  --screen  Draw through a list onto the screen, each frame from index 0, and not on a surface.\n"
    "  --crc     Print each frame's checksum.\n";

#define DRAWS_AHEAD 3

/* As the Rust player does. Clang makes nothing of __builtin_prefetch for this CPU. */
#ifdef __mips__
#define FETCH_AHEAD_OF(item) __asm__("pref 0, %1(%0)" : : "r"(item), "i"(DRAWS_AHEAD * sizeof *(item)))
#else
#define FETCH_AHEAD_OF(item) (void)(item)
#endif

/* A command whose sprite is looked up at load, as the Rust player's are. With no ink, it is another kind,
 * or too far away for these coordinates. One such also follows each frame. */
struct draw {
    pb_sprite sprite;
    const pb_ink *ink;
    int16_t x, y;
};

struct player {
    const struct scene *scene;
    long passes;
    int prints_checksums;
    pb_palette palette;
    pb_sprites *art[SCENE_MAX_FILES];
    const uint8_t *trns[SCENE_NO_TRN + 1];
    uint8_t *blend;
    pb_ink inks[SCENE_NO_TRN + 1][2];
    struct draw *draws;
};

static void check_about(const char *subject, pb_status status) {
    if (status < 0) {
        fprintf(stderr, "error: %s: %s\n", subject, pb_error_message());
        exit(1);
    }
}

static void check(pb_status status) {
    check_about("playing", status);
}

static void *zeros(size_t size) {
    void *bytes = calloc(size ? size : 1, 1);
    if (!bytes) {
        perror("error");
        exit(1);
    }
    return bytes;
}

static uint32_t crc32(const uint8_t *bytes, size_t size) {
    uint32_t table[256], sum = UINT32_MAX;
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++) table[byte] = table[byte] >> 1 ^ (table[byte] & 1) * 0xEDB88320u;
    }
    while (size--) sum = sum >> 8 ^ table[(sum ^ *bytes++) & 255];
    return ~sum;
}

static void obey(const struct player *player, size_t frame, const struct draw *draw, pb_canvas *canvas) {
    const struct scene_command *command = &player->scene->commands[draw - player->draws - frame];
    if (command->verb == SCENE_CLEAR) {
        check(pb_draw_fill(canvas, NULL, command->trn_or_color));
    } else if (command->verb == SCENE_DRAW) {
        const pb_ink *ink = &player->inks[command->trn_or_color][command->blend_or_skip_zero != 0];
        check(pb_draw_sprite(canvas, &draw->sprite, command->x, command->y, ink));
    } else {
        uint32_t flags = command->blend_or_skip_zero ? PB_SKIP_ZERO : 0;
        check(pb_draw_outline(canvas, &draw->sprite, command->x, command->y, command->trn_or_color, flags));
    }
}

static void draw_frame(const struct player *player, size_t frame, pb_canvas *canvas) {
    const struct draw *draw = player->draws + player->scene->starts[frame] + frame;
    const struct draw *end = player->draws + player->scene->starts[frame + 1] + frame;
    pb_status statuses = PB_OK;
    for (;; draw++) {
        for (const pb_ink *ink = draw->ink, *next; ink; ink = next, draw++) {
            next = draw[1].ink;
            FETCH_AHEAD_OF(draw);
            statuses |= pb_draw_sprite(canvas, &draw->sprite, draw->x, draw->y, ink);
        }
        if (draw == end) break;
        FETCH_AHEAD_OF(draw);
        obey(player, frame, draw, canvas);
    }
    check(statuses);
}

static void play_on_surface(const struct player *player) {
    const struct scene *scene = player->scene;
    size_t size = (size_t)scene->width * scene->height;
    pb_surface surface = {zeros(size), scene->width, scene->height, scene->width};
    pb_canvas canvas;
    check(pb_canvas_wrap(&surface, &canvas));
    for (long pass = 0; pass < player->passes; pass++) {
        for (size_t frame = 0; frame < scene->frame_count; frame++) {
            draw_frame(player, frame, &canvas);
            if (player->prints_checksums) printf("%08lx\n", (unsigned long)crc32(surface.pixels, size));
        }
    }
    free(surface.pixels);
}

static void play_on_screen(const struct player *player) {
    const struct scene *scene = player->scene;
    uint32_t flags = PB_SCREEN_UNPACED | (player->prints_checksums ? PB_SCREEN_CHECKSUMS : 0);
    pb_screen_options options = {scene->width, scene->height, 0, flags};
    pb_screen *screen;
    pb_list *list;
    check(pb_screen_open("player", &options, &screen));
    check(pb_screen_set_palette(screen, &player->palette));
    check(pb_list_new(scene->width, scene->height, 0, &list));
    for (long pass = 0; pass < player->passes; pass++) {
        for (size_t frame = 0; frame < scene->frame_count; frame++) {
            draw_frame(player, frame, pb_list_canvas(list));
            check(pb_screen_show(screen, list));
        }
    }
    pb_list_free(list);
    pb_screen_close(screen);
}

static pb_sprites *load_art(const struct scene_file *file) {
    pb_sprites *art;
    check_about(file->path, pb_sprites_load(file->bytes, file->size, &art));
    return art;
}

/* Finds each command's sprite and ink, and makes a blend table if one is needed. */
static void prepare_commands(struct player *player) {
    const struct scene *scene = player->scene;
    size_t count = scene->starts[scene->frame_count];
    player->draws = zeros((count + scene->frame_count + DRAWS_AHEAD) * sizeof *player->draws);
    for (size_t index = 0, frame = 0; index < count; index++) {
        while (index == scene->starts[frame + 1]) frame++;
        const struct scene_command *command = &scene->commands[index];
        struct draw *draw = &player->draws[index + frame];
        if (command->verb == SCENE_CLEAR) continue;
        check_about(scene->sprites.at[command->sprites].path,
                    pb_sprites_get(player->art[command->sprites], command->list, command->frame, &draw->sprite));
        if (command->verb == SCENE_DRAW && command->blend_or_skip_zero && !player->blend) {
            player->blend = zeros(256 * 256);
            check(pb_palette_blend_table(&player->palette, player->blend));
        }
        if (command->verb != SCENE_DRAW) continue;
        pb_ink *ink = &player->inks[command->trn_or_color][command->blend_or_skip_zero != 0];
        *ink = (pb_ink){player->trns[command->trn_or_color], command->blend_or_skip_zero ? player->blend : NULL, 0};
        draw->x = (int16_t)command->x;
        draw->y = (int16_t)command->y;
        if (draw->x == command->x && draw->y == command->y) draw->ink = ink;
    }
}

int main(int argc, char **argv) {
    struct player player = {.passes = 1};
    int is_on_screen = 0, is_understood = argc > 1;
    for (int index = 2; index < argc && is_understood; index++) {
        if (!strcmp(argv[index], "--screen")) {
            is_on_screen = 1;
        } else if (!strcmp(argv[index], "--crc")) {
            player.prints_checksums = 1;
        } else {
            is_understood = !strcmp(argv[index], "--passes") && ++index < argc && (player.passes = atol(argv[index])) > 0;
        }
    }
    if (!is_understood) {
        fputs(usage, stderr);
        return 2;
    }

    struct scene *scene = scene_read(argv[1]);
    player.scene = scene;
    memcpy(player.palette.colors, scene->palette.bytes, sizeof player.palette.colors);
    for (size_t index = 0; index < scene->trns.count; index++) player.trns[index] = scene->trns.at[index].bytes;
    for (size_t index = 0; index < scene->sprites.count; index++) player.art[index] = load_art(&scene->sprites.at[index]);
    prepare_commands(&player);

    (is_on_screen ? play_on_screen : play_on_surface)(&player);

    free(player.draws);
    free(player.blend);
    for (size_t index = 0; index < scene->sprites.count; index++) pb_sprites_free(player.art[index]);
    scene_free(scene);
    return fflush(stdout) != 0;
}
