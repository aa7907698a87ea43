/* The routes that send what is in a store as it is. */
#include <errno.h>

#include "common/file.h"
#include "common/text.h"
#include "common/unused.h"
#include "webd/releases/handlers.h"
#include "webd/releases/range.h"

bool pointer_get(Request *request, Error *err UNUSED) {
    AUTO(release_put)
    Release *release = request_release(request, request_parameter(request, "channel"));
    return !release || request_reply_prebuilt(request, release->pointer);
}

/* Takes over `fd` unless it refuses the range. */
static bool send_object(Request *request, int *fd, const Blob *blob, const char *cache_control) {
    Range range = range_answer(request, &blob->hash, blob->size, cache_control);
    if (range.status == 416)
        return true;
    int sent = *fd;
    *fd = -1;
    return request_reply_file(request, range.status, TYPE_BYTES, sent, (int64_t)range.offset,
                              (int64_t)range.size);
}

static bool open_object(const Shelf *shelf, Blob *blob, int *fd, Error *err) {
    BlobName path = blob_path(&blob->hash);
    struct stat status;
    *fd = openat(shelf->store.dir, path.text, O_RDONLY | O_CLOEXEC);
    if (*fd < 0 || fstat(*fd, &status) < 0)
        return error_set(err, "opening %s of %s: %m", path.text, shelf->product->name);
    blob->size = (uint64_t)status.st_size;
    return true;
}

static bool send_to_export(Request *request, const char *url, const Blob *blob) {
    AUTO_FREE char *location =
        text_format("%s%s%s/%s", url, text_ends_with(url, "/") ? "" : "/",
                    request_product(request)->name, blob_path(&blob->hash).text);
    return request_redirect(request, 307, location);
}

bool object_get(Request *request, Error *err) {
    const Shelf *shelf = shelf_of(request_server(request), request_product(request));
    const char *export_url = request_server(request)->options.objects_url;
    Blob blob;
    bool is_named =
        shelf && hex_decode(request_parameter(request, "prefix"), blob.hash.bytes, 1) &&
        hex_decode(request_parameter(request, "rest"), blob.hash.bytes + 1, SHA256_BYTES - 1);
    if (is_named && export_url)
        return send_to_export(request, export_url, &blob);
    AUTO(fd_close) int fd = -1;
    if (is_named && open_object(shelf, &blob, &fd, err))
        return send_object(request, &fd, &blob, "public, max-age=31536000, immutable");
    return (!is_named || errno == ENOENT) &&
           request_refuse(request, 404, "not_found", "No release here has that object.");
}

bool download_get(Request *request, Error *err) {
    AUTO(release_put) Release *release = request_release(request, NULL);
    if (!release)
        return true;
    const Entry *entry = manifest_find(&release->head.manifest, request_parameter(request, "path"));
    if (!entry || entry->kind != ENTRY_FILE)
        return request_refuse(request, 404, "not_found",
                              "The current release has no such file; json/fullreport lists them.");
    Blob stored = entry->content.plain;
    AUTO(fd_close) int fd = -1;
    if (!open_object(request_product(request)->releases, &stored, &fd, err))
        return false;
    if (stored.size != entry->content.plain.size)
        return error_set(err, "the store's copy of %s is damaged; run 'notgit fsck'", entry->path);
    return send_object(request, &fd, &stored, "no-cache");
}
