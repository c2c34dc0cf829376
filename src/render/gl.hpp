#pragma once

// OpenGL objects that free themselves. Only what WebGL 2 also has is used.

#include "files/file.hpp"
#include "formats/textures/image.hpp"
#include "render/vertex.hpp"

#include <glm/mat4x4.hpp>
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#define STRAFELAB_GL_CALL GL_APIENTRY
#elif defined(STRAFELAB_GLAD_1)
#include <glad/glad.h>
#define STRAFELAB_GL_CALL APIENTRY
#else
#include <glad/gl.h>
#define STRAFELAB_GL_CALL GLAD_API_PTR
#endif

#include <span>
#include <string_view>
#include <utility>

namespace strafelab {

class GlObject {
public:
    GlObject() = default;

    /// For the kinds that are made by a `glGen` function and freed by its `glDelete`.
    GlObject(PFNGLGENBUFFERSPROC make, PFNGLDELETEBUFFERSPROC free) : free_(free) { make(1, &id_); }
    GlObject(GLuint id, PFNGLDELETEBUFFERSPROC free) : id_(id), free_(free) {}

    GlObject(GlObject&& other) noexcept : id_(std::exchange(other.id_, 0)), free_(other.free_) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(id_, other.id_);
        std::swap(free_, other.free_);
        return *this;
    }
    ~GlObject() {
        if (id_ != 0) {
            free_(1, &id_);
        }
    }

    [[nodiscard]] GLuint id() const { return id_; }

private:
    GLuint id_ = 0;
    PFNGLDELETEBUFFERSPROC free_ = nullptr;
};

/// Each texture always sits on the same unit, so that programs need not be told.
enum class Unit : GLuint { shadows, occlusion, glyphs, depth, image, material, light, box };

class Texture {
public:
    Texture() = default;

    /// `format` is GL_R8, GL_RGBA8, GL_RGB32F or GL_DEPTH_COMPONENT24. It is left bound.
    Texture(Unit unit, GLenum format, glm::ivec2 size, GLint filter, const void* pixels = nullptr);

    /// A cube, from its six faces in OpenGL's order.
    Texture(Unit unit, std::span<const Image> faces);

    void bind() const;
    [[nodiscard]] GLuint id() const { return object_.id(); }

private:
    GlObject object_;
    Unit unit_ = Unit::shadows;
    GLenum kind_ = GL_TEXTURE_2D;
};

/// A texture that can be drawn into.
struct Target {
    Target() = default;
    Target(Unit unit, GLenum format, glm::ivec2 pixels, GLint filter);

    /// Directs drawing here.
    void use() const;

    glm::ivec2 size{0};
    Texture texture;
    GlObject framebuffer;
};

class Program {
public:
    Program() = default;

    /// From files in `shaders/`, with each word of `defines` defined. Throws `Error` with the
    /// compiler's message.
    Program(std::string_view vertex, std::string_view fragment, int quality,
            std::string_view defines = {});

    void use() const { glUseProgram(object_.id()); }

    // The program must be in use. A uniform that it lacks is ignored.
    void set(const char* name, float value) const;
    void set(const char* name, glm::vec2 value) const;
    void set(const char* name, glm::vec3 value) const;
    void set(const char* name, glm::vec4 value) const;
    void set(const char* name, const glm::mat4& value) const;

private:
    GlObject object_;
};

class DrawList {
public:
    DrawList();

    void upload(const Triangles& triangles, GLenum usage = GL_STATIC_DRAW);
    void upload(const std::vector<Vertex>& vertices, std::span<const std::uint32_t> indices);

    /// Returns the number of draw calls made.
    [[nodiscard]] int draw() const;
    void draw_indexed(std::size_t first, std::size_t count) const;

private:
    GlObject layout_{glGenVertexArrays, glDeleteVertexArrays};
    GlObject buffer_{glGenBuffers, glDeleteBuffers};
    GlObject indices_;
    GLsizei count_ = 0;
};

// The build generates these two functions.

[[nodiscard]] std::span<const EmbeddedFile> shader_files();

/// The typeface: regular, then bold.
[[nodiscard]] std::span<const EmbeddedFile> font_files();

}  // namespace strafelab
