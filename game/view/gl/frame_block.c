#include "game/view/gl/frame_block.h"

#include <string.h>

#include "game/view/gl/programs.h"
#include "game/view/scene/sky_mesh.h"

FrameBlock frame_block_make(const Camera *camera, const Sky *sky) {
    FrameBlock block = {.eye = {camera->pose.position, sky->fog_m},
                        .sunward = {sky_sunward(sky), sky->night},
                        .sun = sky->sun,
                        .shade = sky->shade,
                        .zenith = sky->zenith,
                        .horizon = sky->horizon,
                        .baked_share = 1};
    memcpy(block.view_projection, camera->view_projection, sizeof(mat4));
    return block;
}

void frame_block_set_lights(FrameBlock *block, const PointLight *lights, int count) {
    block->light_count = count;
    for (int i = 0; i < count; i++) {
        block->lights[i][0] = (Padded){lights[i].position, lights[i].radius_m};
        block->lights[i][1].xyz = lights[i].color;
        block->lights[i][2].xyz = lights[i].beam;
    }
}

void frame_block_upload(const FrameBlock *block, GLuint buffer) {
    glBindBufferBase(GL_UNIFORM_BUFFER, FRAME_BLOCK_BINDING, buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *block, block, GL_STREAM_DRAW);
}
