// A configuration for core library desugaring.
#include "formats/desugared_library/configuration.h"
#include "formats/dex/model/descriptors.h"
#include "formats/dex/model/symbols.h"
#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace dexlab;
  try {
    const desugared_library::Configuration read =
        desugared_library::read_configuration({data, size}, "desugar.json", 21);
    dex::Symbols symbols;
    const auto check = [&](const desugared_library::Member& method) {
      fuzz::require(dex::is_descriptor(method.holder) && !method.name.empty(), "a method is named");
      fuzz::require(
          method.descriptor.empty() || symbols.proto(method.descriptor) != dex::ProtoId::kNone,
          "a method's descriptor is well formed");
    };
    for (const auto& retarget : read.retargets) {
      check(retarget.from);
      check(retarget.to);
    }
    for (const auto& interface : read.emulated_interfaces) {
      for (const auto& method : interface.methods) check(method);
    }
    for (const auto& conversion : read.value_conversions) {
      check(conversion.method);
      check(conversion.converter);
    }
    for (const auto& method : read.amended_methods) check(method);
    for (const auto& field : read.amended_fields) {
      fuzz::require(dex::is_descriptor(field.descriptor), "a field's type is well formed");
    }
  } catch (const Error& error) {
    fuzz::require(std::string_view(error.what()).starts_with("desugar.json"), error.what());
  }
  return 0;
}
