#define _POSIX_C_SOURCE 200809L
#include "scene.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct reader {
    struct scene *scene;
    const char *path;
    long line;
    char *rest;
    size_t command_count;
};

static void refuse(const struct reader *reader, const char *what, const char *why) {
    fprintf(stderr, "error: %s:%ld: %s: %s\n", reader->path, reader->line, what, why);
    exit(1);
}

static void *allocated(void *block) {
    if (!block) {
        perror("error");
        exit(1);
    }
    return block;
}

/* Makes room for item number `index`, by doubling. */
static void *grown(void *items, size_t index, size_t size) {
    return index & (index - 1) ? items : allocated(realloc(items, (2 * index + 1) * size));
}

/* The line's next word without its quotes, or NULL. */
static char *next_word(struct reader *reader) {
    char *from = reader->rest + strspn(reader->rest, " \t\r\n"), *word = from, *to = from, quote = 0;
    if (!*from || *from == '#') return NULL;
    for (; *from && (quote || !isspace((unsigned char)*from)); from++) {
        if (quote ? *from == quote : *from == '"' || *from == '\'') {
            quote ^= *from;
        } else {
            *to++ = *from;
        }
    }
    if (quote) refuse(reader, "a quote", "it is not closed");
    reader->rest = from + (*from != 0);
    *to = 0;
    return word;
}

static char *needed_word(struct reader *reader) {
    char *word = next_word(reader);
    if (!word) refuse(reader, "the command", "it ends too soon");
    return word;
}

static long number(const struct reader *reader, const char *word, long least, long most) {
    char *end;
    long long value = strtoll(word, &end, 10);
    if (end == word || *end || value < least || value > most) refuse(reader, word, "not a number that fits here");
    return (long)value;
}

static uint8_t named(const struct reader *reader, const struct scene_files *files, const char *name) {
    size_t index = files->count;
    while (index && strcmp(files->at[index - 1].name, name)) index--;
    if (!index) refuse(reader, name, "nothing has that name");
    return (uint8_t)(index - 1);
}

/* Reads the file that the next word names. It must have `size` bytes, unless that is 0. */
static struct scene_file read_file(struct reader *reader, size_t size) {
    const char *word = needed_word(reader), *slash = strrchr(reader->path, '/');
    int folder = slash && *word != '/' ? (int)(slash + 1 - reader->path) : 0;
    struct scene_file file = {NULL, allocated(malloc(folder + strlen(word) + 1)), NULL, 0};
    sprintf(file.path, "%.*s%s", folder, reader->path, word);

    FILE *stream = fopen(file.path, "rb");
    if (!stream) refuse(reader, file.path, strerror(errno));
    for (size_t room = 1024; !feof(stream); room *= 2) {
        file.bytes = allocated(realloc(file.bytes, room));
        file.size += fread(file.bytes + file.size, 1, room - file.size, stream);
        if (ferror(stream)) refuse(reader, file.path, strerror(errno));
    }
    fclose(stream);
    if (size && file.size != size) refuse(reader, file.path, "it has the wrong size");
    return file;
}

static void add_file(struct reader *reader, struct scene_files *files, size_t size) {
    const char *name = needed_word(reader);
    if (files->count == SCENE_MAX_FILES) refuse(reader, name, "there are too many files");
    files->at[files->count] = read_file(reader, size);
    files->at[files->count++].name = allocated(strdup(name));
}

static void add_command(struct reader *reader, struct scene_command command) {
    struct scene *scene = reader->scene;
    if (!scene->frame_count) refuse(reader, "the command", "it comes before the first frame");
    scene->commands = grown(scene->commands, reader->command_count, sizeof command);
    scene->commands[reader->command_count++] = command;
    scene->starts[scene->frame_count] = reader->command_count;
}

static void add_sprite(struct reader *reader, enum scene_verb verb) {
    struct scene_command command = {(uint8_t)verb, 0, SCENE_NO_TRN, 0, 0, 0, 0, 0};
    int needs_color = verb == SCENE_OUTLINE;
    command.sprites = named(reader, &reader->scene->sprites, needed_word(reader));
    command.frame = (uint16_t)number(reader, needed_word(reader), 0, UINT16_MAX);
    command.x = (int32_t)number(reader, needed_word(reader), INT32_MIN, INT32_MAX);
    command.y = (int32_t)number(reader, needed_word(reader), INT32_MIN, INT32_MAX);
    for (const char *word; (word = next_word(reader));) {
        if (!strncmp(word, "list=", 5)) {
            command.list = (uint16_t)number(reader, word + 5, 0, UINT16_MAX);
        } else if (verb == SCENE_DRAW && !strncmp(word, "trn=", 4)) {
            command.trn_or_color = named(reader, &reader->scene->trns, word + 4);
        } else if (verb == SCENE_OUTLINE && !strncmp(word, "color=", 6)) {
            command.trn_or_color = (uint8_t)number(reader, word + 6, 0, UINT8_MAX);
            needs_color = 0;
        } else if (!strcmp(word, verb == SCENE_DRAW ? "blend" : "skip-zero")) {
            command.blend_or_skip_zero = 1;
        } else {
            refuse(reader, word, "this player has no such option");
        }
    }
    if (needs_color) refuse(reader, "outline", "it needs color=N");
    add_command(reader, command);
}

static void read_command(struct reader *reader, const char *verb) {
    struct scene *scene = reader->scene;
    if (!strcmp(verb, "draw")) {
        add_sprite(reader, SCENE_DRAW);
    } else if (!strcmp(verb, "outline")) {
        add_sprite(reader, SCENE_OUTLINE);
    } else if (!strcmp(verb, "clear")) {
        uint8_t color = (uint8_t)number(reader, needed_word(reader), 0, UINT8_MAX);
        add_command(reader, (struct scene_command){SCENE_CLEAR, 0, color, 0, 0, 0, 0, 0});
    } else if (!strcmp(verb, "frame")) {
        scene->starts = grown(scene->starts, ++scene->frame_count, sizeof *scene->starts);
        scene->starts[scene->frame_count] = reader->command_count;
    } else if (!strcmp(verb, "sprites")) {
        add_file(reader, &scene->sprites, 0);
    } else if (!strcmp(verb, "trn")) {
        add_file(reader, &scene->trns, 256);
    } else if (!strcmp(verb, "palette")) {
        if (scene->palette.bytes) refuse(reader, verb, "this player takes only one");
        scene->palette = read_file(reader, 768);
    } else if (!strcmp(verb, "screen")) {
        scene->width = (int)number(reader, needed_word(reader), 1, 4096);
        scene->height = (int)number(reader, needed_word(reader), 1, 4096);
    } else {
        refuse(reader, verb, "this player has no such command");
    }
    const char *extra = next_word(reader);
    if (extra) refuse(reader, extra, "the command takes no more words");
}

struct scene *scene_read(const char *path) {
    struct scene *scene = allocated(calloc(1, sizeof *scene));
    struct reader reader = {scene, path, 0, NULL, 0};
    scene->width = 320;
    scene->height = 240;
    scene->starts = allocated(calloc(1, sizeof *scene->starts));

    FILE *stream = fopen(path, "r");
    char *line = NULL;
    for (size_t room = 0; stream && getline(&line, &room, stream) >= 0;) {
        int has_bom = !reader.line++ && !strncmp(line, "\xEF\xBB\xBF", 3);
        reader.rest = line + 3 * has_bom;
        const char *verb = next_word(&reader);
        if (verb) read_command(&reader, verb);
    }
    if (!stream || ferror(stream)) refuse(&reader, "the scene", strerror(errno));
    if (!scene->frame_count || !scene->palette.bytes) refuse(&reader, "the scene", "it needs a palette and a frame");
    free(line);
    fclose(stream);
    return scene;
}

static void free_files(struct scene_file *files, size_t count) {
    for (size_t index = 0; index < count; index++) {
        free(files[index].name);
        free(files[index].path);
        free(files[index].bytes);
    }
}

void scene_free(struct scene *scene) {
    free_files(&scene->palette, 1);
    free_files(scene->sprites.at, scene->sprites.count);
    free_files(scene->trns.at, scene->trns.count);
    free(scene->commands);
    free(scene->starts);
    free(scene);
}
