#include "formats/classfile/method_handles.h"

namespace dexlab::classfile {

std::string_view polymorphic_descriptor(const dex::MethodRef& method, const dex::Symbols& symbols) {
  constexpr std::string_view kGeneral = "([Ljava/lang/Object;)Ljava/lang/Object;";
  const std::string_view holder = symbols[method.holder];
  if (holder == "Ljava/lang/invoke/MethodHandle;") {
    const std::string_view name = symbols[method.name];
    if (name == "invoke" || name == "invokeExact") return kGeneral;
  } else if (holder == "Ljava/lang/invoke/VarHandle;") {
    const std::string_view name = symbols[method.name];
    if (name.starts_with("set")) return "([Ljava/lang/Object;)V";
    if (name == "compareAndSet" || name.starts_with("weakCompareAndSet"))
      return "([Ljava/lang/Object;)Z";
    if ((name.starts_with("get") && name != "getClass") || name.starts_with("compareAndExchange"))
      return kGeneral;
  }
  return {};
}

}  // namespace dexlab::classfile
