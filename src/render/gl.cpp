#include "render/gl.hpp"

#include "base/target.hpp"
#include "base/text.hpp"
#include "files/files.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <cassert>
#include <cstddef>

namespace strafelab {
namespace {

std::string shader_source(std::string_view name) {
    return Files::embedded(shader_files()).text(name, 1);
}

void attach(GLuint program, GLenum stage, std::string_view name, std::string_view defines) {
    const std::string source = fmt::format("{}\n{}{}\n#line 1\n{}", glsl_version, defines,
                                           shader_source("common.glsl"), shader_source(name));
    const char* const text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    std::array<char, 1024> log{};
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == GL_FALSE) {
        throw Error(fmt::format("this OpenGL cannot compile {}: {}", name, one_line(log.data())));
    }
}

const void* as_pointer(std::size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    return reinterpret_cast<const void*>(offset);
}

void STRAFELAB_GL_CALL delete_program(GLsizei /*count*/, const GLuint* program) {
    glDeleteProgram(*program);
}

}  // namespace

Texture::Texture(Unit unit, GLenum format, glm::ivec2 size, GLint filter, const void* pixels)
    : object_(glGenTextures, glDeleteTextures), unit_(unit) {
    std::pair<GLenum, GLenum> layout{GL_RGBA, GL_UNSIGNED_BYTE};
    if (format == GL_R8) {
        layout.first = GL_RED;
    } else if (format == GL_RGB32F) {
        layout = {GL_RGB, GL_FLOAT};
    } else if (format == GL_DEPTH_COMPONENT24) {
        layout = {GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
    }
    bind();
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.x, size.y, 0, layout.first,
                 layout.second, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Texture::Texture(Unit unit, std::span<const Image> faces)
    : object_(glGenTextures, glDeleteTextures), unit_(unit), kind_(GL_TEXTURE_CUBE_MAP) {
    bind();
    GLenum target = GL_TEXTURE_CUBE_MAP_POSITIVE_X;
    for (const Image& face : faces) {
        glTexImage2D(target++, 0, GL_RGBA8, face.size.x, face.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     face.texels.data());
    }
    glTexParameteri(kind_, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(kind_, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(kind_, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Texture::bind() const {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLuint>(unit_));
    glBindTexture(kind_, object_.id());
}

Target::Target(Unit unit, GLenum format, glm::ivec2 pixels, GLint filter)
    : size(pixels), texture(unit, format, pixels, filter),
      framebuffer(glGenFramebuffers, glDeleteFramebuffers) {
    const bool is_depth = format == GL_DEPTH_COMPONENT24;
    const GLenum colour = is_depth ? GL_NONE : GL_COLOR_ATTACHMENT0;
    use();
    glFramebufferTexture2D(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : colour, GL_TEXTURE_2D,
                           texture.id(), 0);
    glDrawBuffers(1, &colour);
    glReadBuffer(colour);
}

void Target::use() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    glViewport(0, 0, size.x, size.y);
}

Program::Program(std::string_view vertex, std::string_view fragment, int quality,
                 std::string_view defines)
    : object_(glCreateProgram(), delete_program) {
    const GLuint id = object_.id();
    std::string lines = fmt::format("#define QUALITY {}\n", quality);
    for (const std::string_view word : words_of(defines)) {
        lines += fmt::format("#define {}\n", word);
    }
    attach(id, GL_VERTEX_SHADER, vertex, lines);
    attach(id, GL_FRAGMENT_SHADER, fragment, lines);
    glLinkProgram(id);
    GLint linked = GL_FALSE;
    glGetProgramiv(id, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        throw Error(fmt::format("this OpenGL cannot link {} with {}", vertex, fragment));
    }
    use();
    GLint unit = 0;
    for (const char* sampler : {"u_shadows", "u_occlusion", "u_glyphs", "u_depth", "u_image",
                                "u_texture", "u_light", "u_box"}) {
        glUniform1i(glGetUniformLocation(id, sampler), unit++);
    }
}

void Program::set(const char* name, float value) const {
    glUniform1f(glGetUniformLocation(object_.id(), name), value);
}

void Program::set(const char* name, glm::vec2 value) const {
    glUniform2fv(glGetUniformLocation(object_.id(), name), 1, glm::value_ptr(value));
}

void Program::set(const char* name, glm::vec3 value) const {
    glUniform3fv(glGetUniformLocation(object_.id(), name), 1, glm::value_ptr(value));
}

void Program::set(const char* name, glm::vec4 value) const {
    glUniform4fv(glGetUniformLocation(object_.id(), name), 1, glm::value_ptr(value));
}

void Program::set(const char* name, const glm::mat4& value) const {
    glUniformMatrix4fv(glGetUniformLocation(object_.id(), name), 1, GL_FALSE,
                       glm::value_ptr(value));
}

DrawList::DrawList() {
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.id());
    GLuint index = 0;
    const auto attribute = [&index](GLint count, GLenum type, std::size_t offset) {
        glVertexAttribPointer(index, count, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE,
                              sizeof(Vertex), as_pointer(offset));
        glEnableVertexAttribArray(index++);
    };
    attribute(3, GL_FLOAT, offsetof(Vertex, position));
    attribute(3, GL_FLOAT, offsetof(Vertex, normal));
    attribute(2, GL_FLOAT, offsetof(Vertex, uv));
    attribute(4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour));
    attribute(2, GL_FLOAT, offsetof(Vertex, light_place));
}

void DrawList::upload(const Triangles& triangles, GLenum usage) {
    count_ = static_cast<GLsizei>(triangles.size());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.id());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(triangles.size() * sizeof(Vertex)),
                 triangles.data(), usage);
}

void DrawList::upload(const std::vector<Vertex>& vertices, std::span<const std::uint32_t> indices) {
    upload(vertices);
    indices_ = {glGenBuffers, glDeleteBuffers};
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.id());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size_bytes()),
                 indices.data(), GL_STATIC_DRAW);
}

void DrawList::draw_indexed(std::size_t first, std::size_t count) const {
    assert(indices_.id() != 0 && count % 3 == 0);
    glBindVertexArray(layout_.id());
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(count), GL_UNSIGNED_INT,
                   as_pointer(first * sizeof(std::uint32_t)));
}

int DrawList::draw() const {
    if (count_ == 0) {
        return 0;
    }
    glBindVertexArray(layout_.id());
    glDrawArrays(GL_TRIANGLES, 0, count_);
    return 1;
}

}  // namespace strafelab
