#include "webd/releases/archive.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

#include "common/file.h"
#include "common/text.h"
#include "updater/format/install_state.h"
#include "webd/releases/handlers.h"
#include "webd/releases/range.h"
#include "webd/releases/tar.h"

enum {
    CHUNK_BYTES = 64 << 10,
    LEVEL = 3,
    RAW_DEFLATE = -MAX_WBITS,
    MEMORY_LEVEL = 8,
    /* Past this, others are told to come back rather than hold up the daemon's workers. */
    SHARED_WAIT_S = 10,
};

struct Archive {
    int fd;
    uint64_t size;     /* of the file */
    uint64_t tar_size; /* of what it holds */
    uint32_t crc;      /* of the same */
};

typedef struct {
    Archive archive;
    z_stream stream;
    int level;
} Writer;

/* One reply's bytes: the shared file, then its own ending. */
typedef struct {
    int fd;
    uint64_t shared_size, offset;
    Buffer ending;
} Reader;

/* One archive is built at a time, whatever the product, since each keeps a core busy. */
static pthread_mutex_t build_lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic time_t build_began_s;

void archive_free(Archive *archive) {
    if (archive)
        fd_close(&archive->fd);
    free(archive);
}

static void writer_free(Writer *writer) {
    deflateEnd(&writer->stream);
    fd_close(&writer->archive.fd);
}

static bool write_bytes(Writer *writer, const void *bytes, size_t size, int flush, Error *err) {
    Archive *archive = &writer->archive;
    if (size)
        archive->crc = (uint32_t)crc32_z(archive->crc, bytes, size);
    archive->tar_size += size;
    writer->stream.next_in = bytes;
    writer->stream.avail_in = (unsigned)size;
    do {
        unsigned char packed[CHUNK_BYTES];
        writer->stream.next_out = packed;
        writer->stream.avail_out = sizeof packed;
        deflate(&writer->stream, flush);
        size_t count = sizeof packed - writer->stream.avail_out;
        archive->size += count;
        if (!fd_write_all(archive->fd, packed, count, err))
            return false;
    } while (writer->stream.avail_out == 0);
    return true;
}

static bool set_level(Writer *writer, int level, Error *err) {
    if (level == writer->level)
        return true;
    writer->level = level;
    if (!write_bytes(writer, "", 0, Z_SYNC_FLUSH, err))
        return false;
    unsigned char none[16]; /* all is flushed, so changing the level writes nothing */
    writer->stream.next_out = none;
    writer->stream.avail_out = sizeof none;
    int result = deflateParams(&writer->stream, level, Z_DEFAULT_STRATEGY);
    writer->stream.next_out = NULL;
    return result == Z_OK || error_set(err, "zlib could not change its level");
}

/* What zstd could not shrink, deflate cannot either, so that is only copied. */
static bool write_contents(Writer *writer, const Store *store, const Content *content, Error *err) {
    uint64_t size = content->plain.size;
    AUTO(fd_close) int fd = -1;
    AUTO_FREE char *chunk = memory_resize(NULL, CHUNK_BYTES, 1);
    bool is_dense = !content->packed.size && size > TAR_BLOCK_BYTES;
    if (!store_open_object(store, &content->plain, &fd, err) ||
        !set_level(writer, is_dense ? Z_NO_COMPRESSION : LEVEL, err))
        return false;
    for (uint64_t offset = 0; offset < size; offset += CHUNK_BYTES) {
        size_t count = MIN(size - offset, CHUNK_BYTES);
        if (!fd_read_exactly(fd, chunk, count, offset, err) ||
            !write_bytes(writer, chunk, count, Z_NO_FLUSH, err))
            return false;
    }
    return true;
}

static int64_t time_of(const Head *head) {
    return head->step.commits.count ? head->step.commits.items[0].time_s : 0;
}

static bool write_entry(Writer *writer, const Store *store, const Entry *entry, int64_t time_s,
                        Error *err) {
    AUTO(buffer_free) Buffer header = {0};
    AUTO(buffer_free) Buffer padding = {0};
    tar_append_header(&header, entry, time_s);
    tar_append_padding(&padding, entry->content.plain.size);
    return (write_bytes(writer, header.data, header.size, Z_NO_FLUSH, err) &&
            (entry->kind != ENTRY_FILE || write_contents(writer, store, &entry->content, err)) &&
            write_bytes(writer, padding.data, padding.size, Z_NO_FLUSH, err)) ||
           error_wrap(err, "%s", entry->path);
}

static bool write_manifest(Writer *writer, const Store *store, const Head *head, Error *err) {
    static char *const FOLDERS[] = {INSTALL_FOLDER, INSTALL_FOLDER "/" MANIFESTS_FOLDER};
    AUTO(buffer_free) Buffer text = {0};
    AUTO(buffer_free) Buffer tar = {0};
    if (!store_load(store, &head->step.manifest, MAX_MANIFEST_BYTES, &text, err))
        return false;
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++)
        tar_append_header(&tar, &(Entry){FOLDERS[i], .kind = ENTRY_FOLDER}, time_of(head));
    AUTO_FREE char *path = text_format("%s/%s", FOLDERS[1], blob_hex(&head->pointer.manifest).text);
    tar_append_file(&tar, path, &text, time_of(head));
    /* The flush ends on a byte, where each reply's own last block can follow. */
    return set_level(writer, LEVEL, err) &&
           write_bytes(writer, tar.data, tar.size, Z_SYNC_FLUSH, err);
}

static bool build(int data_dir, const Store *store, Release *release, Error *err) {
    static const unsigned char GZIP_HEADER[] = {0x1f, 0x8b, Z_DEFLATED, 0, 0, 0, 0, 0, 0, 3};
    const Head *head = &release->head;
    AUTO(writer_free) Writer writer = {.archive.size = sizeof GZIP_HEADER, .level = LEVEL};
    writer.archive.fd = openat(data_dir, ".", O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (writer.archive.fd < 0 || deflateInit2(&writer.stream, LEVEL, Z_DEFLATED, RAW_DEFLATE,
                                              MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        return error_set(err, "%m");
    if (!fd_write_all(writer.archive.fd, GZIP_HEADER, sizeof GZIP_HEADER, err))
        return false;
    for (size_t i = 0; i < head->manifest.count; i++)
        if (!write_entry(&writer, store, &head->manifest.entries[i], time_of(head), err))
            return false;
    if (!write_manifest(&writer, store, head, err))
        return false;
    release->archive = memory_copy(&writer.archive, sizeof writer.archive);
    writer.archive.fd = -1;
    return true;
}

/* Leaves the archive unset if another has been building for too long to wait for. */
static bool ensure_archive(Request *request, Release *release, Error *err) {
    struct timespec until = {(build_began_s ?: time(NULL)) + SHARED_WAIT_S};
    if (release->archive || pthread_mutex_timedlock(&build_lock, &until) != 0)
        return true;
    build_began_s = time(NULL);
    const Shelf *shelf = request_product(request)->releases;
    bool built =
        release->archive || build(request_server(request)->data_dir, &shelf->store, release, err);
    build_began_s = 0;
    pthread_mutex_unlock(&build_lock);
    return built || error_wrap(err, "building install.tar.gz");
}

static void format_state(Request *request, const Head *head, Buffer *out) {
    AUTO(install_state_free)
    InstallState state = {
        .url = text_format("%s/%s", request_base_url(request), request_product(request)->name),
        .key = head->pointer.delegation.root,
        .current = {.version = head->pointer.version, .manifest = head->step.manifest},
    };
    text_store(state.channel, NAME_SIZE, head->pointer.channel);
    text_store(state.current.channel, NAME_SIZE, head->pointer.channel);
    install_state_observe(&state, &head->pointer);
    install_state_format(&state, out);
}

/* A final deflate block that is stored as it is, and gzip's trailer. */
static void write_ending(Request *request, const Release *release, Buffer *out) {
    AUTO(buffer_free) Buffer state = {0};
    AUTO(buffer_free) Buffer tar = {0};
    format_state(request, &release->head, &state);
    tar_append_file(&tar, INSTALL_FOLDER "/" STATE_FILE, &state, time_of(&release->head));
    tar_append_end(&tar);
    const Archive *archive = release->archive;
    uint16_t lengths[] = {htole16((uint16_t)tar.size), htole16((uint16_t)~tar.size)};
    uint32_t trailer[] = {htole32((uint32_t)crc32_z(archive->crc, (void *)tar.data, tar.size)),
                          htole32((uint32_t)(archive->tar_size + tar.size))};
    buffer_append_text(out, "\1");
    buffer_append(out, lengths, sizeof lengths);
    buffer_append(out, tar.data, tar.size);
    buffer_append(out, trailer, sizeof trailer);
}

static ssize_t read_reply(void *context, uint64_t position, char *out, size_t room) {
    const Reader *reader = context;
    position += reader->offset;
    if (position < reader->shared_size) {
        ssize_t count = pread(reader->fd, out, room, (off_t)position);
        return count > 0 ? count : MHD_CONTENT_READER_END_WITH_ERROR;
    }
    size_t start = position - reader->shared_size, count = MIN(room, reader->ending.size - start);
    memcpy(out, reader->ending.data + start, count);
    return (ssize_t)count;
}

static void reader_free(void *context) {
    Reader *reader = context;
    fd_close(&reader->fd);
    buffer_free(&reader->ending);
    free(reader);
}

static bool send_archive(Request *request, const Release *release, Error *err) {
    const Archive *archive = release->archive;
    Reader *reader = memory_zeroed(1, sizeof *reader);
    *reader = (Reader){fcntl(archive->fd, F_DUPFD_CLOEXEC, 0), archive->size};
    if (reader->fd < 0) {
        reader_free(reader);
        return error_set(err, "opening install.tar.gz: %m");
    }
    write_ending(request, release, &reader->ending);
    /* The ending names the manifest, and the size stands for how this build of zlib packed it. */
    Blob identity = {sha256_of(reader->ending.data, reader->ending.size), archive->size};
    Sha256 tag = sha256_of(&identity, sizeof identity);
    Range range = range_answer(request, &tag, archive->size + reader->ending.size, "no-cache");
    if (range.status == 416) {
        reader_free(reader);
        return true;
    }
    reader->offset = range.offset;
    struct MHD_Response *response =
        MHD_create_response_from_callback(range.size, CHUNK_BYTES, read_reply, reader, reader_free);
    response_set_type(response, "application/gzip");
    return request_reply_response(request, range.status, response);
}

bool archive_get(Request *request, Error *err) {
    AUTO(release_put) Release *release = request_release(request, NULL);
    if (!release)
        return true;
    if (!ensure_archive(request, release, err))
        return false;
    if (release->archive)
        return send_archive(request, release, err);
    request_add_header(request, "Retry-After", "30");
    return request_refuse(request, 503, "busy", "The download is being prepared. Try again soon.");
}
