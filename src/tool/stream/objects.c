/*
 * Turns a code address into a file and an offset while it is still mapped. Nothing here allocates
 * or uses stdio: it also runs in the handler of a signal that malloc has raised.
 */
#include "stream.h"

#include "libprobe/hash.h"

#include <fcntl.h>
#include <sys/stat.h>

enum {
    KNOWN_OBJECTS = 2 * CHANNEL_OBJECTS,
    OBJECT_MASK = 0xffff,
    MAPS_BUFFER_SIZE = 4 * PATH_MAX
};

/* A line of /proc/self/maps is "START-END ... /PATH". */
static const char *path_in_line(const char *line, uintptr_t address)
{
    char *end;
    const bool holds =
        strtoull(line, &end, 16) <= address && *end == '-' && address < strtoull(end + 1, &end, 16);
    return holds ? strchr(end, '/') : NULL;
}

/* The loader's name may be empty, or relative to a folder that the program has left since. */
static const char *mapped_path(int maps, char *buffer, uintptr_t address)
{
    size_t size = 0;
    for (ssize_t got; (got = read(maps, buffer + size, MAPS_BUFFER_SIZE - size)) > 0;) {
        char *line = buffer;
        const char *end = buffer + size + got;
        for (char *next; (next = memchr(line, '\n', (size_t)(end - line))); line = next + 1) {
            *next = '\0';
            const char *path = path_in_line(line, address);
            if (path != NULL) {
                return path;
            }
        }
        size = (size_t)(end - line);
        memmove(buffer, line, size);
    }
    return NULL;
}

/* Processes share entries, so that a script can run the same program any number of times. */
static uint32_t publish_object(const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    const int64_t modified = nanoseconds_of(status.st_mtim);
    const uint32_t taken = channel->objects_taken;
    for (uint32_t number = 1; number <= taken && number < CHANNEL_OBJECTS; number++) {
        const struct object_file *file = &channel->objects[number];
        if (file->ready && file->inode == status.st_ino && file->modified == modified &&
            strcmp(file->path, path) == 0) {
            return number;
        }
    }
    const uint32_t number = atomic_fetch_add(&channel->objects_taken, 1) + 1;
    if (number >= CHANNEL_OBJECTS) {
        return NO_OBJECT;
    }
    struct object_file *file = &channel->objects[number];
    file->inode = status.st_ino;
    file->modified = modified;
    memcpy(file->path, path, strnlen(path, sizeof file->path - 1));
    file->ready = true;
    return number;
}

/* The buffer is mapped, since a signal's stack may be small. */
static uint32_t publish_object_at(const void *address)
{
    char *buffer = map_memory(MAPS_BUFFER_SIZE);
    if (buffer == NULL) {
        return NO_OBJECT;
    }
    const int maps = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
    const char *path = maps >= 0 ? mapped_path(maps, buffer, (uintptr_t)address) : NULL;
    if (maps >= 0) {
        close(maps);
    }
    const uint32_t number = path ? publish_object(path) : NO_OBJECT;
    munmap(buffer, MAPS_BUFFER_SIZE);
    return number;
}

/* It covers the name, since dlclose lets another library take the same addresses. Never 0, and
 * clear of the bits that hold the object's number. */
static uint64_t key_of_object(const struct loaded_object *object)
{
    const uint64_t hash = libprobe_hash(object->bias, object->path, strlen(object->path));
    return (scattered(hash ^ (hash >> 32)) | (UINT64_C(1) << 63)) & ~(uint64_t)OBJECT_MASK;
}

static uint32_t number_of_object(struct loaded_object object, const void *address)
{
    static _Atomic uint64_t known[KNOWN_OBJECTS]; /* key | number; a collision only costs time */
    const uint64_t key = key_of_object(&object);
    size_t index = (key >> 40) % KNOWN_OBJECTS;
    for (int tries = 0; tries < 8 && known[index] != 0; tries++) {
        const uint64_t entry = known[index];
        if ((entry & ~(uint64_t)OBJECT_MASK) == key) {
            return (uint32_t)(entry & OBJECT_MASK);
        }
        index = (index + 1) % KNOWN_OBJECTS;
    }
    const uint32_t number = publish_object_at(address);
    known[index] = key | number;
    return number;
}

/* Most addresses lie in the program, whose number is kept: it alone is never unloaded. */
uint32_t object_of(const void *address, uint64_t *offset)
{
    static _Atomic uint32_t program;
    const struct loaded_object object = object_at(address);
    if (object.path == NULL) {
        return NO_OBJECT;
    }
    *offset = (uintptr_t)address - object.bias;
    if (object.path[0] != '\0') {
        return number_of_object(object, address);
    }
    if (program == NO_OBJECT) {
        program = number_of_object(object, address);
    }
    return program;
}
