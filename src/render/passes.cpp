// The passes that draw somewhere other than the window: shadows, occlusion and multisampling.

#include "render/renderer.hpp"

#include <algorithm>
#include <tuple>

namespace strafelab {

Renderer::Buffers::Buffers(glm::ivec2 size, Quality quality)
    : resolved(Unit::image, GL_RGBA8, size, GL_NEAREST) {
    constexpr GLsizei samples = 4;
    glBindFramebuffer(GL_FRAMEBUFFER, multisampled.id());
    for (const auto& [buffer, format, attachment] :
         {std::tuple<GLuint, GLenum, GLenum>{colour.id(), GL_RGBA8, GL_COLOR_ATTACHMENT0},
          {depth.id(), GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT}}) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    }
    if (quality == Quality::high) {
        const glm::ivec2 half = (size + 1) / 2;
        coarse_depth = {Unit::depth, GL_DEPTH_COMPONENT24, half, GL_NEAREST};
        noisy_occlusion = {Unit::occlusion, GL_RGBA8, half, GL_NEAREST};
        occlusion = {Unit::occlusion, GL_RGBA8, half, GL_LINEAR};
    }
}

/// The sun and the level stand still, so its shadows are drawn once.
void Renderer::draw_shadows(const RenderFrame& frame) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    const int texels = std::min(largest, 4096);
    shadows_ = {Unit::shadows, GL_DEPTH_COMPONENT24, glm::ivec2{texels}, GL_LINEAR};
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);

    sun_ = sun_over(*level_);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_CULL_FACE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 4.0F);
    set_view(programs_->depth, frame, sun_.view_projection);
    draw_calls_ += shown_->draw_static_shapes();
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void Renderer::draw_occlusion(const RenderFrame& frame, const glm::mat4& lens,
                              const glm::mat4& view) {
    buffers_->coarse_depth.use();
    glClear(GL_DEPTH_BUFFER_BIT);
    set_view(programs_->depth, frame, lens * view);
    draw_calls_ += shown_->draw_static_shapes();
    draw_with(programs_->depth, LabMaterial::moving_solid);

    buffers_->noisy_occlusion.use();
    programs_->occlusion.use();
    programs_->occlusion.set("u_lens", glm::vec4{lens[0][0], lens[1][1], lens[2][2], lens[3][2]});
    cover_screen(programs_->occlusion);

    buffers_->occlusion.use();
    buffers_->noisy_occlusion.texture.bind();
    cover_screen(programs_->blur);
    buffers_->occlusion.texture.bind();
}

void Renderer::resolve() {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, buffers_->resolved.framebuffer.id());
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_DEPTH_TEST);
    cover_screen(programs_->copy);
}

}  // namespace strafelab
