// Makes and names the classes and methods that only desugared code calls. Each name has a "-",
// which Java's identifiers lack, in a pattern that D8 does not use.
#pragma once

#include "desugar/emitter.h"
#include "support/function_ref.h"

namespace dexlab::desugar {

constexpr std::string_view kRecordTag = "Lcom/android/tools/r8/RecordTag;";

/// An empty public, final and synthetic class.
Class& add_class(Context& context, TypeId type, Ownership ownership);

/// "La/B$-CC;" for "La/B;" and "$-CC".
TypeId with_suffix(dex::Symbols& symbols, TypeId type, std::string_view suffix);

/// A class beside the input class, built by `fill` unless there is one for `key` already. The key
/// describes all that the class does. If `is_sharable`, its package may use one class for the key.
TypeId satellite_class(Context& context, std::string_view key, bool is_sharable,
                       FunctionRef<void(Class&)> fill);

/// The same for a class that needs no access rights. Its code is not desugared further.
TypeId library_class(Context& context, std::string_view key, FunctionRef<void(Class&)> fill);

/// A static method that needs no access rights, with the code that `fill` emits unless there is one
/// for `key` already. The code is not desugared further.
MethodId static_helper(Context& context, std::string_view key, StringId name, ProtoId proto,
                       FunctionRef<void(Emitter&)> fill);

/// Names a new method of the input class, such as "-access$0".
MethodId fresh_method(Context& context, std::string_view purpose, ProtoId proto);

/// The flags of a static method of the input class that the classes beside it may call.
uint32_t accessor_flags(const Context& context);

/// Appends a description for keys.
void describe(std::string& key, const dex::Symbols& symbols, ProtoId proto);
void describe(std::string& key, const dex::Symbols& symbols, MethodId method);

}  // namespace dexlab::desugar
