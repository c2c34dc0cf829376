#pragma once

// Shows C++ classes to Godot through its plain C interface. `Value<T>` reads and writes one of
// Godot's types, and `Class<T>` registers a class and its methods. binding.cpp has the parts that
// need no template. The classes themselves are in classes.hpp.

#include <strafelab/strafelab.h>

#include <gdextension_interface.h>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace strafelab::godot {

// These have the layout of Godot's own, in its usual single precision.
using Vector3 = strafelab_vec3;
struct Quaternion {
    float x, y, z, w;
};
struct Transform3D {
    std::array<Vector3, 3> rows;
    Vector3 origin;
};

/// The base of every class that Godot sees.
struct Instance {
    virtual ~Instance() = default;
};

/// Finds Godot's functions. Returns false if this Godot lacks one.
[[nodiscard]] bool connect(GDExtensionInterfaceGetProcAddress find,
                           GDExtensionClassLibraryPtr self);
void unregister_classes();

/// A type that is copied as it is.
template <class T, GDExtensionVariantType variant_type>
struct PlainValue {
    static constexpr GDExtensionVariantType type = variant_type;
    static T read(const void* from) { return *static_cast<const T*>(from); }
    static void write(void* to, const T& value) { *static_cast<T*>(to) = value; }
};

template <class T>
struct Value;

template <>
struct Value<void> {
    static constexpr GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_NIL;
};
template <>
struct Value<bool> : PlainValue<bool, GDEXTENSION_VARIANT_TYPE_BOOL> {};
template <>
struct Value<std::int64_t> : PlainValue<std::int64_t, GDEXTENSION_VARIANT_TYPE_INT> {};
template <>
struct Value<Vector3> : PlainValue<Vector3, GDEXTENSION_VARIANT_TYPE_VECTOR3> {};
template <>
struct Value<Quaternion> : PlainValue<Quaternion, GDEXTENSION_VARIANT_TYPE_QUATERNION> {};
template <>
struct Value<Transform3D> : PlainValue<Transform3D, GDEXTENSION_VARIANT_TYPE_TRANSFORM3D> {};

template <>
struct Value<std::uint32_t> {
    static constexpr GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_INT;
    static std::uint32_t read(const void* from) {
        return static_cast<std::uint32_t>(Value<std::int64_t>::read(from));
    }
    static void write(void* to, std::uint32_t value) { Value<std::int64_t>::write(to, value); }
};

template <>
struct Value<float> {
    static constexpr GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_FLOAT;
    static float read(const void* from) {
        return static_cast<float>(*static_cast<const double*>(from));
    }
    static void write(void* to, float value) { *static_cast<double*>(to) = value; }
};

template <>
struct Value<std::string> {
    static constexpr GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_STRING;
    static std::string read(const void* from);
    static void write(void* to, const std::string& value);
};

template <>
struct Value<std::vector<char>> {
    static constexpr GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
    static std::vector<char> read(const void* from);
    static void write(void* to, const std::vector<char>& value);
};

template <>
struct Value<std::vector<Vector3>> {
    static constexpr GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY;
    static std::vector<Vector3> read(const void* from);
};

/// Null unless the argument is an object of one of our classes.
[[nodiscard]] std::shared_ptr<Instance> instance_of(const void* argument);

/// An object of another class is read as null.
template <class T>
struct Value<std::shared_ptr<T>> {
    static constexpr GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_OBJECT;
    static std::shared_ptr<T> read(const void* from) {
        return std::dynamic_pointer_cast<T>(instance_of(from));
    }
};

struct Signature {
    GDExtensionClassMethodPtrCall call;
    GDExtensionVariantType result;
    std::span<const GDExtensionVariantType> arguments;
};

struct ClassInfo {
    const char* name;
    std::shared_ptr<Instance> (*make)();
};

/// Both keep the address that they are given.
void register_class(const ClassInfo& info);
void register_method(const char* class_name, const char* name, const Signature& signature,
                     std::initializer_list<const char*> argument_names);

constexpr std::size_t argument_limit = 6;

/// Registers `T` as a RefCounted called `T::name`.
template <class T>
class Class {
public:
    Class() { register_class(info); }

    template <auto member>
    Class& method(const char* name, std::initializer_list<const char*> argument_names = {}) {
        register_method(T::name, name, signature_of<member>(member), argument_names);
        return *this;
    }

private:
    static constexpr ClassInfo info{
        T::name, []() -> std::shared_ptr<Instance> { return std::make_shared<T>(); }};

    template <auto member, class Result, class... Arguments>
    struct Call {
        static_assert(sizeof...(Arguments) <= argument_limit);

        static void call(void* /*signature*/, void* instance, const void* const* arguments,
                         void* result) noexcept {
            T& self = static_cast<T&>(**static_cast<std::shared_ptr<Instance>*>(instance));
            const auto invoke = [&]<std::size_t... i>(std::index_sequence<i...>) {
                return (self.*member)(Value<Arguments>::read(arguments[i])...);
            };
            if constexpr (std::is_void_v<Result>) {
                invoke(std::index_sequence_for<Arguments...>{});
            } else {
                Value<Result>::write(result, invoke(std::index_sequence_for<Arguments...>{}));
            }
        }

        static constexpr std::array<GDExtensionVariantType, sizeof...(Arguments)> types{
            Value<Arguments>::type...};
        static constexpr Signature signature{call, Value<Result>::type, types};
    };

    template <auto member, class Result, class... Arguments>
    static const Signature& signature_of(Result (T::* /*member*/)(Arguments...)) {
        return Call<member, Result, std::decay_t<Arguments>...>::signature;
    }
    template <auto member, class Result, class... Arguments>
    static const Signature& signature_of(Result (T::* /*member*/)(Arguments...) const) {
        return Call<member, Result, std::decay_t<Arguments>...>::signature;
    }
};

}  // namespace strafelab::godot
