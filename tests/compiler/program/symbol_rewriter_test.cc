#include "compiler/program/symbol_rewriter.h"

#include <gtest/gtest.h>

#include <map>

namespace dexlab::program {
namespace {

using classfile::Constant;
using classfile::Dynamic;
using classfile::Instruction;
using classfile::Op;
using dex::FieldId;
using dex::MethodHandleKind;
using dex::MethodId;
using dex::StringId;
using dex::TypeId;
using dex::Value;
using dex::ValueType;

template <typename Id>
Id look_up(const std::map<Id, Id>& table, Id id) {
  return table.contains(id) ? table.at(id) : id;
}

struct TableMap : SymbolMap {
  TypeId type(TypeId id) override { return look_up(types, id); }
  FieldId field(FieldId id) override { return look_up(fields, id); }
  MethodId method(MethodId id) override { return look_up(methods, id); }
  StringId element(TypeId annotation, StringId name) override {
    return types.contains(annotation) ? look_up(elements, name) : name;
  }

  std::map<TypeId, TypeId> types;
  std::map<FieldId, FieldId> fields;
  std::map<MethodId, MethodId> methods;
  std::map<StringId, StringId> elements;
};

/// One symbol of each kind.
struct Names {
  Names(dex::Symbols& symbols, const std::string& holder, std::string_view member)
      : type(symbols.type(holder)),
        array(symbols.type("[[" + holder)),
        name(symbols.string(member)),
        signature(symbols.string("Ljava/util/List<" + holder + ">;")),
        proto(symbols.proto("(I[" + holder + ")" + holder)),
        field(symbols.field({type, name, type})),
        method(symbols.method({type, name, proto})),
        getter(symbols.method_handle({MethodHandleKind::kStaticGet, raw(field)})),
        invoker(symbols.method_handle({MethodHandleKind::kInvokeStatic, raw(method)})) {}

  TypeId type;
  TypeId array;
  StringId name;
  StringId signature;
  dex::ProtoId proto;
  FieldId field;
  MethodId method;
  dex::MethodHandleId getter;
  dex::MethodHandleId invoker;
};

class SymbolRewriterTest : public ::testing::Test {
 protected:
  SymbolRewriterTest() {
    // The two types trade places, so a place that is rewritten twice shows.
    map_.types = {{old_.type, new_.type}, {new_.type, old_.type}};
    map_.fields[old_.field] = symbols_.field({old_.type, new_.name, old_.type});
    map_.methods[old_.method] = symbols_.method({old_.type, new_.name, old_.proto});
    map_.elements[old_.name] = new_.name;
    cls_.type = type("LHost;");
    cls_.fields.push_back(arena_, {{}, symbols_.field("LHost;", "f", "I")});
    cls_.methods.push_back(arena_, {{}, symbols_.method("LHost;", "m", "()V"), &body_});
  }

  bool rewrite() { return rewrite_symbols(cls_, map_, symbols_, arena_); }

  /// Puts the old symbol in a place, and expects the new one there.
  template <typename Id>
  void check(Id& place, Id Names::*symbol) {
    const Id before = std::exchange(place, old_.*symbol);
    EXPECT_TRUE(rewrite());
    EXPECT_EQ(place, new_.*symbol);
    place = before;
  }

  template <typename T>
  std::span<T> one(T item) {
    return arena_.list({item});
  }

  TypeId type(std::string_view descriptor) { return symbols_.type(descriptor); }
  classfile::Method& method() { return cls_.methods[0]; }
  Instruction& only_instruction(Op op) {
    body_.code = ArenaVector(one(Instruction{.op = op}));
    return body_.code[0];
  }

  ArenaVector<dex::Annotation> annotations() {
    return ArenaVector(one(dex::Annotation{old_.type, dex::Visibility::kRuntime}));
  }

  Value rewritten(const Value& value) {
    const Value element = value.named(symbols_.common().value);
    cls_.annotations =
        ArenaVector(one(dex::Annotation{type("LNote;"), dex::Visibility::kRuntime, one(element)}));
    rewrite();
    return cls_.annotations[0].elements[0];
  }

  std::string_view rewritten(std::string_view signature) {
    cls_.signature = symbols_.string(signature);
    rewrite();
    return symbols_[cls_.signature];
  }

  static Constant constant(dex::MethodHandleId handle) {
    return {{.type = ValueType::kMethodHandle, .bits = raw(handle)}};
  }

  dex::Symbols symbols_;
  Arena arena_;
  Names old_{symbols_, "La/Old;", "before"};
  Names new_{symbols_, "Lb/New;", "later"};
  TableMap map_;
  classfile::Class cls_;
  classfile::Body body_;
};

TEST_F(SymbolRewriterTest, SaysWhenNothingChanges) { EXPECT_FALSE(rewrite()); }

TEST_F(SymbolRewriterTest, TheClassAndItsSupertypes) {
  check(cls_.type, &Names::type);
  check(cls_.superclass, &Names::type);
  cls_.interfaces = ArenaVector(arena_.list({type("LOther;"), old_.type}));
  rewrite();
  EXPECT_EQ(cls_.interfaces[0], type("LOther;"));
  EXPECT_EQ(cls_.interfaces[1], new_.type);
}

TEST_F(SymbolRewriterTest, LeavesSharedListsAsTheyWere) {
  const ArenaVector<TypeId> shared(one(old_.type));
  cls_.interfaces = shared;
  rewrite();
  EXPECT_EQ(shared[0], old_.type);
}

TEST_F(SymbolRewriterTest, Members) {
  check(cls_.fields[0].id, &Names::field);
  check(method().id, &Names::method);
}

TEST_F(SymbolRewriterTest, Instructions) {
  for (const Op op : {Op::kGetstatic, Op::kPutstatic, Op::kGetfield, Op::kPutfield}) {
    check(only_instruction(op).field, &Names::field);
  }
  for (const Op op :
       {Op::kInvokevirtual, Op::kInvokespecial, Op::kInvokestatic, Op::kInvokeinterface}) {
    check(only_instruction(op).method, &Names::method);
  }
  for (const Op op : {Op::kNew, Op::kCheckcast, Op::kInstanceof, Op::kConstClass}) {
    check(only_instruction(op).type, &Names::type);
  }
  for (const Op op : {Op::kNewArray, Op::kMultianewarray}) {
    check(only_instruction(op).type, &Names::array);
  }
  check(only_instruction(Op::kConstMethodType).proto, &Names::proto);
}

TEST_F(SymbolRewriterTest, LeavesStringsAlone) {
  only_instruction(Op::kConstString).string = symbols_.string("La/Old;");
  EXPECT_FALSE(rewrite());
}

TEST_F(SymbolRewriterTest, MethodHandles) {
  check(only_instruction(Op::kConstMethodHandle).method_handle, &Names::getter);
  check(only_instruction(Op::kConstMethodHandle).method_handle, &Names::invoker);
}

TEST_F(SymbolRewriterTest, CatchTypes) {
  body_.exception_ranges.push_back(arena_, {.type = old_.type});
  body_.exception_ranges.push_back(arena_, {});
  rewrite();
  EXPECT_EQ(body_.exception_ranges[0].type, new_.type);
  EXPECT_EQ(body_.exception_ranges[1].type, TypeId::kNone);
}

TEST_F(SymbolRewriterTest, Locals) {
  body_.locals.push_back(arena_, {.type = old_.array, .signature = old_.signature});
  rewrite();
  EXPECT_EQ(body_.locals[0].type, new_.array);
  EXPECT_EQ(body_.locals[0].signature, new_.signature);
}

TEST_F(SymbolRewriterTest, Throws) {
  method().exceptions = one(old_.type);
  rewrite();
  EXPECT_EQ(method().exceptions[0], new_.type);
}

TEST_F(SymbolRewriterTest, InnerClassesAndTheirSimpleNames) {
  map_.types[type("La/Old$Member;")] = type("Lb/New$m;");
  map_.types[type("La/Old$1Local;")] = type("Lb/New$1Local;");
  map_.types[type("La/Old$2Local;")] = type("Lb/x;");
  cls_.inner_classes = arena_.list<classfile::InnerClass>({
      {type("La/Old$Member;"), old_.type, symbols_.string("Member")},
      {type("La/Old$1Local;"), {}, symbols_.string("Local")},
      {type("La/Old$2Local;"), {}, symbols_.string("Local")},
      {old_.type},
  });
  rewrite();
  EXPECT_EQ(cls_.inner_classes[0].inner, type("Lb/New$m;"));
  EXPECT_EQ(cls_.inner_classes[0].outer, new_.type);
  EXPECT_EQ(symbols_[cls_.inner_classes[0].name], "m");
  EXPECT_EQ(symbols_[cls_.inner_classes[1].name], "Local");
  EXPECT_EQ(symbols_[cls_.inner_classes[2].name], "x");
  EXPECT_EQ(cls_.inner_classes[3].name, StringId::kNone);
}

TEST_F(SymbolRewriterTest, EnclosingClassAndMethod) {
  check(cls_.enclosing_class, &Names::type);
  check(cls_.enclosing_method, &Names::method);
  cls_.enclosing_method = symbols_.method("LFrom;", "f", "()V");
  map_.methods[cls_.enclosing_method] = symbols_.method("LTo;", "f", "()V");
  rewrite();
  EXPECT_EQ(cls_.enclosing_class, type("LTo;"));
}

TEST_F(SymbolRewriterTest, Nests) {
  check(cls_.nest_host, &Names::type);
  cls_.nest_members = one(old_.type);
  rewrite();
  EXPECT_EQ(cls_.nest_members[0], new_.type);
}

TEST_F(SymbolRewriterTest, PermittedSubclasses) {
  cls_.permitted_subclasses = one(old_.type);
  rewrite();
  EXPECT_EQ(cls_.permitted_subclasses[0], new_.type);
}

TEST_F(SymbolRewriterTest, RecordComponentsFollowTheirFields) {
  cls_.type = old_.type;
  cls_.record_components =
      one(classfile::RecordComponent{{0, old_.signature, annotations()}, old_.name, old_.type});
  rewrite();
  const classfile::RecordComponent& component = cls_.record_components[0];
  EXPECT_EQ(component.name, new_.name);
  EXPECT_EQ(component.type, new_.type);
  EXPECT_EQ(component.signature, new_.signature);
  EXPECT_EQ(component.annotations[0].type, new_.type);
}

TEST_F(SymbolRewriterTest, Annotations) {
  cls_.annotations = cls_.fields[0].annotations = method().annotations = annotations();
  method().parameter_annotations.push_back(arena_, cls_.annotations);
  rewrite();
  EXPECT_EQ(cls_.annotations[0].type, new_.type);
  EXPECT_EQ(cls_.fields[0].annotations[0].type, new_.type);
  EXPECT_EQ(method().annotations[0].type, new_.type);
  EXPECT_EQ(method().parameter_annotations[0][0].type, new_.type);
}

TEST_F(SymbolRewriterTest, AnnotationValues) {
  EXPECT_EQ(rewritten(Value::of(old_.array)).bits, raw(new_.array));
  EXPECT_EQ(rewritten(Value::of(old_.method)).bits, raw(new_.method));
  EXPECT_EQ(rewritten(Value{ValueType::kEnum, {}, raw(old_.field)}).bits, raw(new_.field));
  EXPECT_EQ(rewritten(Value::array(one(Value::of(old_.type)))).items[0].bits, raw(new_.type));
  const Value nested = rewritten(Value{
      ValueType::kAnnotation, {}, raw(old_.type), one(Value::of(old_.type).named(old_.name))});
  EXPECT_EQ(nested.bits, raw(new_.type));
  EXPECT_EQ(nested.items[0].name, new_.name);
  EXPECT_EQ(nested.items[0].bits, raw(new_.type));
}

TEST_F(SymbolRewriterTest, RenamedElementsAreSortedAgain) {
  cls_.annotations = annotations();
  cls_.annotations[0].elements =
      arena_.list({Value::of(1).named(old_.name), Value::of(2).named(symbols_.string("c"))});
  rewrite();
  EXPECT_EQ(symbols_[cls_.annotations[0].elements[0].name], "c");
  EXPECT_EQ(cls_.annotations[0].elements[1].name, new_.name);
  EXPECT_EQ(cls_.annotations[0].elements[1].bits, 1U);
}

TEST_F(SymbolRewriterTest, DefaultValues) {
  method().default_value = arena_.make(Value::of(old_.type));
  rewrite();
  EXPECT_EQ(method().default_value->bits, raw(new_.type));
}

TEST_F(SymbolRewriterTest, SignaturesOfDeclarations) {
  check(cls_.signature, &Names::signature);
  check(cls_.fields[0].signature, &Names::signature);
  check(method().signature, &Names::signature);
}

TEST_F(SymbolRewriterTest, EveryPartOfASignature) {
  EXPECT_EQ(rewritten("<L:La/Old;T::La/Old;:LI<*>;>([[La/Old;ITL;)LM<+La/Old;-[La/Old;>;^La/Old;"),
            "<L:Lb/New;T::Lb/New;:LI<*>;>([[Lb/New;ITL;)LM<+Lb/New;-[Lb/New;>;^Lb/New;");
  map_.types[type("LV;")] = new_.type;
  EXPECT_EQ(rewritten("<LV:LV;>(TLV;Lx/La/Old;)V"), "<LV:Lb/New;>(TLV;Lx/La/Old;)V");
}

TEST_F(SymbolRewriterTest, InnerClassesInSignatures) {
  map_.types[type("La/Old$In;")] = type("Lb/New$i;");
  map_.types[type("La/Old$Out;")] = type("Lc/Free;");
  EXPECT_EQ(rewritten("La/Old<TT;>.In<La/Old;>;"), "Lb/New<TT;>.i<Lb/New;>;");
  EXPECT_EQ(rewritten("(ILa/Old<TT;>.Out<TU;>;)V"), "(ILc/Free<TU;>;)V");
}

TEST_F(SymbolRewriterTest, MalformedSignaturesStay) {
  std::string deep;
  for (int i = 0; i < 9000; ++i) deep += "La/Old<";
  for (const std::string_view text :
       {"La/Old", "La/Old<", "La/Old;?", "<T:La/Old;", "La/Old;L;", "La/Old;T", deep.c_str()}) {
    EXPECT_EQ(rewritten(text), text);
  }
}

TEST_F(SymbolRewriterTest, CallSites) {
  only_instruction(Op::kInvokedynamic).dynamic = arena_.make(
      Dynamic{.name = old_.name,
              .proto = old_.proto,
              .bootstrap = constant(old_.invoker),
              .arguments = arena_.list({Constant{Value::of(old_.proto)}, constant(old_.getter)})});
  rewrite();
  const Dynamic& site = *body_.code[0].dynamic;
  EXPECT_EQ(site.name, old_.name);
  EXPECT_EQ(site.proto, new_.proto);
  EXPECT_EQ(site.bootstrap.value.bits, raw(new_.invoker));
  EXPECT_EQ(site.arguments[0].value.bits, raw(new_.proto));
  EXPECT_EQ(site.arguments[1].value.bits, raw(new_.getter));
}

TEST_F(SymbolRewriterTest, ALambdaFollowsItsInterfaceMethod) {
  const MethodId factory =
      symbols_.method("Ljava/lang/invoke/LambdaMetafactory;", "metafactory", "()V");
  only_instruction(Op::kInvokedynamic).dynamic = arena_.make(
      Dynamic{.name = old_.name,
              .proto = symbols_.proto("()La/Old;"),
              .bootstrap =
                  constant(symbols_.method_handle({MethodHandleKind::kInvokeStatic, raw(factory)})),
              .arguments = one(Constant{Value::of(old_.proto)})});
  rewrite();
  EXPECT_EQ(body_.code[0].dynamic->name, new_.name);
}

TEST_F(SymbolRewriterTest, DynamicConstantsStayShared) {
  const Dynamic inner{.type = old_.type, .bootstrap = constant(old_.invoker)};
  const Dynamic outer{.type = type("I"),
                      .bootstrap = constant(old_.invoker),
                      .arguments = one(Constant{.dynamic = &inner})};
  for (const Dynamic* each : {&inner, &outer, &inner}) {
    body_.code.push_back(arena_, {.op = Op::kConstDynamic}).dynamic = each;
  }
  rewrite();
  const Dynamic* shared = body_.code[0].dynamic;
  EXPECT_EQ(shared->type, new_.type);
  EXPECT_EQ(shared->bootstrap.value.bits, raw(new_.invoker));
  EXPECT_EQ(body_.code[1].dynamic->arguments[0].dynamic, shared);
  EXPECT_EQ(body_.code[2].dynamic, shared);
}

}  // namespace
}  // namespace dexlab::program
