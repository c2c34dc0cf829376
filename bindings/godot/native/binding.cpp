#include "binding.hpp"

#include <algorithm>
#include <cassert>
#include <deque>

namespace strafelab::godot {
namespace {

template <class Function>
using ByType = std::array<Function, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX>;

/// Godot's functions, under their own names.
struct Api {
    GDExtensionClassLibraryPtr library;
    GDExtensionInterfaceClassdbConstructObject2 classdb_construct_object2;
    GDExtensionInterfaceClassdbRegisterExtensionClass4 classdb_register_extension_class4;
    GDExtensionInterfaceClassdbRegisterExtensionClassMethod classdb_register_extension_class_method;
    GDExtensionInterfaceClassdbUnregisterExtensionClass classdb_unregister_extension_class;
    GDExtensionInterfaceGetVariantFromTypeConstructor get_variant_from_type_constructor;
    GDExtensionInterfaceGetVariantToTypeConstructor get_variant_to_type_constructor;
    GDExtensionInterfaceObjectGetInstanceBinding object_get_instance_binding;
    GDExtensionInterfaceObjectSetInstance object_set_instance;
    GDExtensionInterfaceObjectSetInstanceBinding object_set_instance_binding;
    GDExtensionInterfacePackedByteArrayOperatorIndex packed_byte_array_operator_index;
    GDExtensionInterfacePackedByteArrayOperatorIndexConst packed_byte_array_operator_index_const;
    GDExtensionInterfacePackedVector3ArrayOperatorIndexConst
        packed_vector3_array_operator_index_const;
    GDExtensionInterfaceStringNameNewWithLatin1Chars string_name_new_with_latin1_chars;
    GDExtensionInterfaceStringNewWithUtf8Chars string_new_with_utf8_chars;
    GDExtensionInterfaceStringToUtf8Chars string_to_utf8_chars;
    GDExtensionInterfaceVariantCanConvertStrict variant_can_convert_strict;
    GDExtensionInterfaceVariantGetPtrBuiltinMethod variant_get_ptr_builtin_method;
    GDExtensionInterfaceVariantGetPtrDestructor variant_get_ptr_destructor;
    GDExtensionInterfaceVariantGetType variant_get_type;

    ByType<GDExtensionVariantFromTypeConstructorFunc> to_variant;
    ByType<GDExtensionTypeFromVariantConstructorFunc> from_variant;
    ByType<GDExtensionPtrDestructor> destructors;  ///< Null for a plain type.
};

Api api{};
std::vector<const char*> class_names;

/// Room for a value of any type that we use. All zeros is an empty String or packed array.
struct alignas(8) Storage {
    std::array<char, sizeof(Transform3D)> bytes{};
};

void destroy(GDExtensionVariantType type, void* value) {
    if (api.destructors[type] != nullptr) {
        api.destructors[type](value);
    }
}

class StringName {
public:
    explicit StringName(const char* text) { api.string_name_new_with_latin1_chars(get(), text, 0); }
    StringName(const StringName&) = delete;
    StringName& operator=(const StringName&) = delete;
    ~StringName() { destroy(GDEXTENSION_VARIANT_TYPE_STRING_NAME, get()); }

    void* get() { return &storage_; }

private:
    Storage storage_;
};

// A method of a built-in type is found by its name and by a hash of its signature, which Godot
// keeps valid in later versions. These are from `godot --dump-extension-api`.
constexpr GDExtensionInt size_hash = 3173160232;
constexpr GDExtensionInt resize_hash = 848867239;

std::size_t size_of(GDExtensionVariantType type, const void* array) {
    GDExtensionInt size = 0;
    api.variant_get_ptr_builtin_method(type, StringName{"size"}.get(),
                                       size_hash)(const_cast<void*>(array), nullptr, &size, 0);
    return static_cast<std::size_t>(size);
}

/// An untyped call: it checks and unpacks the Variants, and makes the typed call.
void call_with_variants(void* data, void* instance, const void* const* variants,
                        GDExtensionInt count, void* result, GDExtensionCallError* error) {
    const Signature& signature = *static_cast<const Signature*>(data);
    const std::span<const GDExtensionVariantType> types = signature.arguments;
    if (count != std::ssize(types)) {
        *error = {count < std::ssize(types) ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                            : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                  0, static_cast<std::int32_t>(types.size())};
        return;
    }
    for (std::size_t i = 0; i < types.size(); ++i) {
        const GDExtensionVariantType given = api.variant_get_type(variants[i]);
        if (given != types[i] && api.variant_can_convert_strict(given, types[i]) == 0) {
            *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, static_cast<std::int32_t>(i),
                      static_cast<std::int32_t>(types[i])};
            return;
        }
    }

    std::array<Storage, argument_limit> values;
    std::array<const void*, argument_limit> arguments{};
    for (std::size_t i = 0; i < types.size(); ++i) {
        api.from_variant[types[i]](&values[i], const_cast<void*>(variants[i]));
        arguments[i] = &values[i];
    }
    Storage answer;
    signature.call(data, instance, arguments.data(), &answer);
    if (signature.result != GDEXTENSION_VARIANT_TYPE_NIL) {
        api.to_variant[signature.result](result, &answer);
        destroy(signature.result, &answer);
    }
    for (std::size_t i = 0; i < types.size(); ++i) {
        destroy(types[i], &values[i]);
    }
    error->error = GDEXTENSION_CALL_OK;
}

/// Godot's object owns one share of the instance, and other instances may own more.
GDExtensionObjectPtr create_instance(void* data, GDExtensionBool /*notify*/) noexcept {
    const ClassInfo& info = *static_cast<const ClassInfo*>(data);
    auto share = std::make_unique<std::shared_ptr<Instance>>(info.make());
    GDExtensionObjectPtr object = api.classdb_construct_object2(StringName{"RefCounted"}.get());
    static constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};
    api.object_set_instance_binding(object, api.library, share.get(), &no_callbacks);
    api.object_set_instance(object, StringName{info.name}.get(), share.release());
    return object;
}

void free_instance(void* /*data*/, void* share) {
    delete static_cast<std::shared_ptr<Instance>*>(share);
}

}  // namespace

bool connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr self) {
    bool has_all = true;
    const auto load = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(find(name));
        has_all = has_all && function != nullptr;
    };
#define STRAFELAB_LOAD(name) load(api.name, #name)
    STRAFELAB_LOAD(classdb_construct_object2);
    STRAFELAB_LOAD(classdb_register_extension_class4);
    STRAFELAB_LOAD(classdb_register_extension_class_method);
    STRAFELAB_LOAD(classdb_unregister_extension_class);
    STRAFELAB_LOAD(get_variant_from_type_constructor);
    STRAFELAB_LOAD(get_variant_to_type_constructor);
    STRAFELAB_LOAD(object_get_instance_binding);
    STRAFELAB_LOAD(object_set_instance);
    STRAFELAB_LOAD(object_set_instance_binding);
    STRAFELAB_LOAD(packed_byte_array_operator_index);
    STRAFELAB_LOAD(packed_byte_array_operator_index_const);
    STRAFELAB_LOAD(packed_vector3_array_operator_index_const);
    STRAFELAB_LOAD(string_name_new_with_latin1_chars);
    STRAFELAB_LOAD(string_new_with_utf8_chars);
    STRAFELAB_LOAD(string_to_utf8_chars);
    STRAFELAB_LOAD(variant_can_convert_strict);
    STRAFELAB_LOAD(variant_get_ptr_builtin_method);
    STRAFELAB_LOAD(variant_get_ptr_destructor);
    STRAFELAB_LOAD(variant_get_type);
#undef STRAFELAB_LOAD
    if (!has_all) {
        return false;
    }

    api.library = self;
    for (std::size_t i = GDEXTENSION_VARIANT_TYPE_BOOL;
         i <= GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY; ++i) {
        const auto type = static_cast<GDExtensionVariantType>(i);
        api.to_variant[i] = api.get_variant_from_type_constructor(type);
        api.from_variant[i] = api.get_variant_to_type_constructor(type);
        api.destructors[i] = api.variant_get_ptr_destructor(type);
    }
    return true;
}

std::string Value<std::string>::read(const void* from) {
    std::string text(static_cast<std::size_t>(api.string_to_utf8_chars(from, nullptr, 0)), '\0');
    api.string_to_utf8_chars(from, text.data(), std::ssize(text));
    return text;
}

void Value<std::string>::write(void* to, const std::string& value) {
    destroy(type, to);
    api.string_new_with_utf8_chars(to, value.c_str());
}

std::vector<char> Value<std::vector<char>>::read(const void* from) {
    const std::size_t size = size_of(type, from);
    const std::uint8_t* first =
        size == 0 ? nullptr : api.packed_byte_array_operator_index_const(from, 0);
    return {first, first + size};
}

void Value<std::vector<char>>::write(void* to, const std::vector<char>& value) {
    const GDExtensionInt size = std::ssize(value);
    const void* argument = &size;
    GDExtensionInt error = 0;
    api.variant_get_ptr_builtin_method(type, StringName{"resize"}.get(), resize_hash)(to, &argument,
                                                                                      &error, 1);
    if (error == 0 && size > 0) {
        std::ranges::copy(value, api.packed_byte_array_operator_index(to, 0));
    }
}

std::vector<Vector3> Value<std::vector<Vector3>>::read(const void* from) {
    const std::size_t size = size_of(type, from);
    const auto* first = static_cast<const Vector3*>(
        size == 0 ? nullptr : api.packed_vector3_array_operator_index_const(from, 0));
    return {first, first + size};
}

std::shared_ptr<Instance> instance_of(const void* argument) {
    GDExtensionObjectPtr object = *static_cast<const GDExtensionObjectPtr*>(argument);
    const void* share =
        object == nullptr ? nullptr : api.object_get_instance_binding(object, api.library, nullptr);
    return share == nullptr ? nullptr : *static_cast<const std::shared_ptr<Instance>*>(share);
}

void register_class(const ClassInfo& info) {
    const GDExtensionClassCreationInfo4 creation{.is_exposed = 1,
                                                 .create_instance_func = create_instance,
                                                 .free_instance_func = free_instance,
                                                 .class_userdata = const_cast<ClassInfo*>(&info)};
    api.classdb_register_extension_class4(api.library, StringName{info.name}.get(),
                                          StringName{"RefCounted"}.get(), &creation);
    class_names.push_back(info.name);
}

void unregister_classes() {
    for (const char* name : std::exchange(class_names, {})) {
        api.classdb_unregister_extension_class(api.library, StringName{name}.get());
    }
}

void register_method(const char* class_name, const char* name, const Signature& signature,
                     std::initializer_list<const char*> argument_names) {
    assert(argument_names.size() == signature.arguments.size());
    std::deque<StringName> names;
    Storage no_hint;
    const auto property = [&](GDExtensionVariantType type, const char* property_name) {
        constexpr std::uint32_t default_usage = 6;
        return GDExtensionPropertyInfo{.type = type,
                                       .name = names.emplace_back(property_name).get(),
                                       .class_name = names.emplace_back("").get(),
                                       .hint_string = &no_hint,
                                       .usage = default_usage};
    };

    GDExtensionPropertyInfo result = property(signature.result, "");
    std::vector<GDExtensionPropertyInfo> arguments;
    for (const char* argument_name : argument_names) {
        arguments.push_back(property(signature.arguments[arguments.size()], argument_name));
    }
    std::array<GDExtensionClassMethodArgumentMetadata, argument_limit> no_metadata{};
    const GDExtensionClassMethodInfo method{
        .name = names.emplace_back(name).get(),
        .method_userdata = const_cast<Signature*>(&signature),
        .call_func = call_with_variants,
        .ptrcall_func = signature.call,
        .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
        .has_return_value =
            static_cast<GDExtensionBool>(signature.result != GDEXTENSION_VARIANT_TYPE_NIL),
        .return_value_info = &result,
        .argument_count = static_cast<std::uint32_t>(arguments.size()),
        .arguments_info = arguments.data(),
        .arguments_metadata = no_metadata.data()};
    api.classdb_register_extension_class_method(api.library, StringName{class_name}.get(), &method);
}

}  // namespace strafelab::godot
