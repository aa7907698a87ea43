#include "game/app/shell/frame_log.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/json.h"
#include "game/engine/vec.h"

void frame_log_add(FrameLog *log, float frame_ms) {
    *GROWING_PUSH(log->frames_ms) = frame_ms;
    log->total_ms += frame_ms;
}

void frame_log_print(FrameLog *log, bool json) {
    size_t count = log->frames_ms.count;
    if (count == 0)
        return;
    qsort(log->frames_ms.items, count, sizeof(float), compare_floats);
    double fps = 1000.0 * (double)count / log->total_ms;
    double median_ms = log->frames_ms.items[count / 2],
           p99_ms = log->frames_ms.items[count * 99 / 100];
    AUTO_JSON json_t *report =
        json_pack("{sf sf sf sf sf}", "fps", fps, "frame_ms_median", median_ms, "frame_ms_p99",
                  p99_ms, "load_ms", (double)log->load_ms, "seconds", log->total_ms / 1000.0);
    if (json)
        json_print(report);
    else
        printf("%.1f fps; frames take %.1f ms, and %.1f ms at p99; %.0f ms to the grid\n", fps,
               median_ms, p99_ms, log->load_ms);
}
