// Makes and names the classes and methods that only desugared code calls. Each name has a "-",
// which Java's identifiers lack, in a pattern that D8 does not use.
#pragma once

#include "compiler/desugar/emitter.h"
#include "support/function_ref.h"

namespace dexlab::desugar {

/// An empty public, final and synthetic class.
Class& add_class(Context& context, TypeId type, Ownership ownership);

/// "La/B$-CC;" for "La/B;" and "$-CC".
TypeId with_suffix(dex::Symbols& symbols, TypeId type, std::string_view suffix);

/// A class beside the input class, built by `fill` unless there is one for `key` already. The key
/// describes all that the class does. If `is_sharable`, its package may use one class for the key.
/// Here and below, `kind` is D8's word for such a class, which only verbose names show.
TypeId satellite_class(Context& context, std::string_view key, bool is_sharable,
                       FunctionRef<void(Class&)> fill, std::string_view kind = "Lambda");

/// A class beside the input class, whose name depends on nothing but that class's and `key`.
TypeId stable_satellite_class(Context& context, std::string_view key,
                              FunctionRef<void(Class&)> fill);

/// The name of the shared class that `description` describes, in the place of a `provisional` one.
TypeId shared_class_name(Context& context, TypeId provisional, std::string_view description);

/// As satellite_class, for a class that needs no access rights. Its code is not desugared further.
TypeId library_class(Context& context, std::string_view key, FunctionRef<void(Class&)> fill,
                     std::string_view kind = "Backport");

/// A static method that needs no access rights, with the code that `fill` emits unless there is one
/// for `key` already. The code is not desugared further.
MethodId static_helper(Context& context, std::string_view key, StringId name, ProtoId proto,
                       FunctionRef<void(Emitter&)> fill, std::string_view kind = "Backport");

/// Names a new method of the input class, such as "-access$0".
MethodId fresh_method(Context& context, std::string_view purpose, ProtoId proto);
bool is_fresh_method(const dex::Symbols& symbols, const Method& method);

/// Ends the name of each instance method that is added to or opened in a class, so that it neither
/// overrides one of another class nor is overridden.
std::string class_tag(std::string_view descriptor);
/// `method` under its name with its holder's tag, and with this prototype.
MethodId tagged_method(dex::Symbols& symbols, MethodId method, ProtoId proto);

/// The flags of an instance method of the input class that the classes beside it may call.
uint32_t instance_accessor_flags(const Context& context);
/// The instruction that calls such a method.
Instruction instance_call(MethodId method, bool is_interface);

/// The flags of a static method of the input class that the classes beside it may call.
uint32_t accessor_flags(const Context& context);

/// Appends a description for keys.
void describe(std::string& key, const dex::Symbols& symbols, ProtoId proto);
void describe(std::string& key, const dex::Symbols& symbols, MethodId method);

}  // namespace dexlab::desugar
