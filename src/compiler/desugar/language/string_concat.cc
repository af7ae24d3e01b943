// The call sites of StringConcatFactory become uses of a StringBuilder.
#include "compiler/desugar/language/bootstrap.h"
#include "compiler/desugar/passes.h"
#include "compiler/desugar/string_builder.h"

namespace dexlab::desugar {
namespace {

constexpr std::string_view kFactory = "Ljava/lang/invoke/StringConcatFactory;";

/// The marks in a recipe.
constexpr char kOperand = '\1';
constexpr char kConstant = '\2';

}  // namespace

void expand_string_concat(Context& context, Site& site) {
  const dex::Symbols& symbols = context.symbols;
  const Dynamic& dynamic = *site.instruction().dynamic;
  const bool has_recipe = is_bootstrapped_by(symbols, dynamic, kFactory, "makeConcatWithConstants");
  if (!has_recipe && !is_bootstrapped_by(symbols, dynamic, kFactory, "makeConcat")) return;

  BootstrapArguments arguments(context, dynamic);
  const std::span<const TypeId> types = symbols.parameters(dynamic.proto);
  const std::string recipe =
      has_recipe ? std::string(symbols[arguments.string()]) : std::string(types.size(), kOperand);
  arguments.expect(static_cast<size_t>(std::ranges::count(recipe, kOperand)) == types.size() &&
                   symbols.shorty(dynamic.proto)[0] == 'L');

  Emitter code = site.replace();
  const Local* operand = code.spill(types).data();
  StringBuilderCode builder(context, code);
  for (const char& mark : recipe) {
    if (mark == kOperand) {
      builder.append_value([&] {
        code.load(*operand);
        return (operand++)->type;
      });
    } else if (mark != kConstant) {
      builder.append_text({&mark, 1});
    } else if (const Constant& constant = arguments.any();
               is_constant(constant, dex::ValueType::kString)) {
      builder.append_text(symbols[id_of<StringId>(constant)]);
    } else {
      builder.append_value([&] { return load_expanded_constant(context, code, constant); });
    }
  }
  builder.finish();
}

}  // namespace dexlab::desugar
