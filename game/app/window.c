#include "game/app/window.h"

#include <epoxy/gl.h>
#include <png.h>

#include "common/file.h"
#include "common/text.h"

enum { AUDIO_BUFFER_FRAMES = 1024, USUAL_WIDTH = 1280, USUAL_HEIGHT = 720 };

static SDL_Point windowed_size(const Settings *settings) {
    SDL_Point size = {USUAL_WIDTH, USUAL_HEIGHT};
    size_parse(settings->resolution, &size.x, &size.y);
    return size;
}

static bool create(Window *window, const Settings *settings) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Point size = windowed_size(settings);
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                   SDL_WINDOW_HIDDEN | (settings->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window->window = SDL_CreateWindow("Kerbside", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      size.x, size.y, flags);
    window->context = window->window ? SDL_GL_CreateContext(window->window) : NULL;
    return window->context != NULL;
}

static void fill_audio(void *mixer, Uint8 *bytes, int size) {
    mixer_render(mixer, (float *)bytes, size / (int)(2 * sizeof(float)));
}

static void open_audio(Window *window) {
    window->mixer = mixer_new();
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = AUDIO_BUFFER_FRAMES,
                            .callback = fill_audio,
                            .userdata = window->mixer};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        window->audio = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (window->audio)
        SDL_PauseAudioDevice(window->audio, 0);
}

bool window_open(Window *window, const Settings *settings, Error *err) {
    /* With no display, SDL would settle for a window that nobody can see. */
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11,wayland,kmsdrm", SDL_HINT_DEFAULT);
    if (SDL_Init(SDL_INIT_VIDEO) < 0)
        return error_set(err, "there is no display to open a window on (%s); --headless needs none",
                         SDL_GetError());
    if (!create(window, settings))
        return error_set(err, "opening a window with OpenGL 3.3: %s", SDL_GetError());
    SDL_ShowWindow(window->window);
    SDL_GL_SetSwapInterval(settings->vsync);
    SDL_StopTextInput();
    open_audio(window);
    return true;
}

void window_close(Window *window) {
    if (window->audio)
        SDL_CloseAudioDevice(window->audio);
    mixer_free(&window->mixer);
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->window)
        SDL_DestroyWindow(window->window);
    SDL_Quit();
}

float window_reachable_fps(const Window *window, const Settings *settings) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->window), &mode);
    float fps =
        minf(settings->target_fps, settings->frame_cap > 0 ? settings->frame_cap : INFINITY);
    return settings->vsync && mode.refresh_rate > 0 ? minf(fps, (float)mode.refresh_rate) : fps;
}

float window_world_scale(const Window *window, const Settings *settings) {
    SDL_Point wanted, drawable;
    if (!settings->fullscreen || !size_parse(settings->resolution, &wanted.x, &wanted.y))
        return 1;
    SDL_GL_GetDrawableSize(window->window, &drawable.x, &drawable.y);
    return minf(1, maxf((float)wanted.x / (float)drawable.x, (float)wanted.y / (float)drawable.y));
}

void window_apply(const Window *window, const Settings *before, const Settings *settings) {
    bool switched = settings->fullscreen != before->fullscreen;
    if (switched)
        SDL_SetWindowFullscreen(window->window,
                                settings->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    if (!settings->fullscreen &&
        (switched || !text_equal(settings->resolution, before->resolution))) {
        SDL_Point size = windowed_size(settings);
        int centered =
            (int)SDL_WINDOWPOS_CENTERED_DISPLAY(SDL_GetWindowDisplayIndex(window->window));
        SDL_SetWindowSize(window->window, size.x, size.y);
        SDL_SetWindowPosition(window->window, centered, centered);
    }
    if (settings->vsync != before->vsync)
        SDL_GL_SetSwapInterval(settings->vsync);
}

bool window_save_png(const Window *window, const char *path, Error *err) {
    int width, height;
    SDL_GL_GetDrawableSize(window->window, &width, &height);
    AUTO_FREE uint8_t *pixels = memory_zeroed((size_t)width * height, 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    GLenum fault = glGetError();
    if (fault != GL_NO_ERROR)
        return error_set(err, "OpenGL reported error 0x%x while drawing", fault);
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    AUTO_FREE void *png = memory_zeroed(size, 1);
    /* GL's rows run from the bottom up, which a negative stride turns over. */
    if (!png_image_write_to_memory(&image, png, &size, 0, pixels, -3 * width, NULL))
        return error_set(err, "encoding %s: %s", path, image.message);
    return file_replace(AT_FDCWD, path, png, size, 0644, err);
}
