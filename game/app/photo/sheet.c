#include "game/app/photo/sheet.h"

#include "common/text.h"
#include "game/sim/content.h"
#include "game/view/ui/icons.h"
#include "game/view/view.h"

/* Room for a raised bonnet. */
#define MARGIN 0.1f

static const ScreenColor BACKDROP[4] = {{0x6d, 0x7f, 0xae, 255},
                                        {0x6d, 0x7f, 0xae, 255},
                                        {0xd8, 0xc8, 0xbc, 255},
                                        {0xd8, 0xc8, 0xbc, 255}};

Subject *subjects_add(Subjects *subjects, const char *title) {
    Subject *subject = GROWING_PUSH(*subjects);
    text_store(subject->title, sizeof subject->title, title);
    return subject;
}

/* Of one picture, on a sheet of this size in any unit. */
static Box place_of(const PhotoSheet *sheet, int picture, float width, float height) {
    int row = picture / sheet->columns, column = picture % sheet->columns;
    Box box = {.width = width / (float)sheet->columns, .height = height / (float)sheet->rows};
    box.x = (float)column * box.width;
    box.y = (float)row * box.height;
    return box;
}

static void add_caption(Canvas *canvas, const Assets *assets, const Subject *subject, Box picture) {
    float line = minf(picture.height, picture.width) / 14;
    Box icon = {picture.x + line / 2, picture.y + line / 3, 3 * line, 1.3f * line};
    if (subject->car)
        car_icon_draw(canvas, assets, subject->car, subject->car->colors.main, icon);
    canvas_text(canvas, icon.x + (subject->car ? icon.width + line / 3 : 0), icon.y + icon.height,
                (TextStyle){FACE_DISPLAY, line, CREAM}, "%s", subject->title);
}

static void draw(const PhotoSheet *sheet, View *view, Canvas *canvas, int width, int height) {
    int count = sheet->subject_count * sheet->angle_count;
    canvas_begin(canvas, width, height);
    for (int i = 0; i < sheet->columns * sheet->rows; i++) {
        Box box = place_of(sheet, i, canvas->width, canvas->height);
        canvas_gradient(canvas, box, BACKDROP);
        if (i < count && i % sheet->angle_count == 0)
            add_caption(canvas, sheet->assets, &sheet->subjects[i / sheet->angle_count], box);
    }
    canvas_draw(canvas, view_canvas_program(view, width, height));
    for (int i = 0; i < count; i++) {
        Box box = place_of(sheet, i, (float)width, (float)height);
        Angle angle = sheet->angles[i % sheet->angle_count];
        view_draw_showroom(
            view,
            &(Showroom){sheet->assets, &sheet->subjects[i / sheet->angle_count].figure, (int)box.x,
                        (int)box.y, (int)box.width, (int)box.height, height,
                        .turn_rad = angle.turn_deg * DEGREES, .tilt_rad = angle.tilt_deg * DEGREES,
                        .back_off = MARGIN, .level = sheet->level});
    }
}

bool photo_sheet_save(const PhotoSheet *sheet, const Window *window, const char *path, Error *err) {
    AUTO(view_close) View *view = view_open(&(ViewDef){window->mixer, .target_fps = 60});
    AUTO(canvas_close) Canvas canvas = {0};
    AUTO_FREE char *fonts = shipped_path("fonts");
    const Preset *preset = assets_require(sheet->assets, &PRESET_KIND, "high", err);
    if (!preset || !canvas_open(&canvas, fonts, err) ||
        !view_set_preset(view, sheet->assets, preset, ANTIALIASING_ON, err))
        return false;
    int width, height;
    SDL_GL_GetDrawableSize(window->window, &width, &height);
    draw(sheet, view, &canvas, width, height);
    return window_save_png(window, path, err);
}
