// What the random hierarchies never have: missing, circular and large classes, arrays and
// constructors.
#include "compiler/program/resolver.h"

#include <gtest/gtest.h>

#include "testing/inputs.h"

namespace dexlab::program {
namespace {

using classfile::Definition;
using classfile::Detail;
using classfile::Op;
using dex::TypeId;

constexpr std::string_view kObject = "Ljava/lang/Object;";

class ResolverTest : public ::testing::Test {
 protected:
  ResolverTest() { class_path_.add(testing::jdk17_home(), classfile::Source::kLibrary); }

  void define(std::string_view name, std::string_view superclass,
              const std::vector<TypeId>& interfaces = {}) {
    class_path_.add_program_class(
        *arena_.make(dex::Class{.type = type(name),
                                .superclass = type(superclass),
                                .interfaces = symbols_.type_list(interfaces),
                                .access = dex::kAccPublic,
                                .origin = "test"}));
  }

  TypeId type(std::string_view descriptor) { return symbols_.type(descriptor); }

  FoundMethod link(Op op, std::string_view holder, std::string_view name,
                   std::string_view descriptor) {
    classfile::Instruction call{.op = op};
    call.method = symbols_.method(holder, name, descriptor);
    return resolver_.link_call(type("Lp/User;"), call);
  }

  LinkError field_error(std::string_view holder) {
    return resolver_.resolve_field(symbols_[symbols_.field(holder, "f", "I")]).error;
  }

  Arena arena_;
  dex::Symbols symbols_;
  classfile::ClassPath class_path_{symbols_};
  Hierarchy hierarchy_{symbols_, class_path_};
  Resolver resolver_{hierarchy_};
};

TEST_F(ResolverTest, AMissingClassMattersOnlyWhereTheSearchReachesIt) {
  define("LA;", "LGone;");
  define("LB;", kObject, {type("LGone;")});
  EXPECT_EQ(link(Op::kInvokevirtual, "LA;", "hashCode", "()I").error, LinkError::kNoClassDefFound);
  EXPECT_TRUE(link(Op::kInvokevirtual, "LB;", "hashCode", "()I"));
  EXPECT_EQ(link(Op::kInvokevirtual, "LB;", "f", "()V").error, LinkError::kNoClassDefFound);
  EXPECT_EQ(field_error("LB;"), LinkError::kNoClassDefFound);
  EXPECT_TRUE(hierarchy_.is_subclass(type("LA;"), type("LGone;")));
}

TEST_F(ResolverTest, SearchesEndInCyclesOfAnyLength) {
  for (const int length : {1, 2, 100}) {
    const auto name = [&](int i) {
      return "LC" + std::to_string(length) + "_" + std::to_string(i % length) + ";";
    };
    for (int i = 0; i < length; ++i) define(name(i), name(i + 1), {type(name(i + 2))});
    int visits = 0;
    hierarchy_.any_supertype(type(name(0)), Detail::kHeader, [&](TypeId, Definition) {
      ++visits;
      return false;
    });
    EXPECT_EQ(visits, length);
    EXPECT_EQ(link(Op::kInvokevirtual, name(0), "f", "()V").error, LinkError::kNoSuchMethod);
    EXPECT_EQ(field_error(name(0)), LinkError::kNoSuchField);
  }
}

TEST_F(ResolverTest, FindsEveryMemberOfALargeClassAtEveryDetail) {
  for (const Detail detail : {Detail::kMembers, Detail::kCode}) {
    const classfile::Class& cls = *hierarchy_.find(type("Ljava/lang/Character;"), detail).cls;
    ASSERT_GT(std::min(cls.methods.size(), cls.fields.size()), 50U);
    for (const classfile::Method& method : cls.methods) {
      EXPECT_EQ(hierarchy_.declared_method(cls, signature_of(symbols_[method.id])), &method);
    }
    for (const classfile::Field& field : cls.fields) {
      EXPECT_EQ(hierarchy_.declared_field(cls, signature_of(symbols_[field.id])), &field);
    }
    const dex::MethodRef absent = symbols_[symbols_.method(kObject, "toString", "()V")];
    EXPECT_EQ(hierarchy_.declared_method(cls, signature_of(absent)), nullptr);
  }
}

TEST_F(ResolverTest, CloneIsPublicInArraysProtectedInClassesAndAbsentFromInterfaces) {
  define("Lp/User;", kObject);
  const auto clone = [&](Op op, std::string_view holder) {
    return link(op, holder, "clone", "()Ljava/lang/Object;").error;
  };
  EXPECT_EQ(clone(Op::kInvokevirtual, "[I"), LinkError::kNone);
  EXPECT_EQ(clone(Op::kInvokevirtual, "Lp/User;"), LinkError::kNone);
  EXPECT_EQ(clone(Op::kInvokevirtual, "Ljava/lang/String;"), LinkError::kIllegalAccess);
  EXPECT_EQ(clone(Op::kInvokeinterface, "Ljava/lang/Runnable;"), LinkError::kNoSuchMethod);
}

TEST_F(ResolverTest, ConstructorsAreNotInherited) {
  define("LA;", kObject);
  EXPECT_TRUE(link(Op::kInvokespecial, kObject, "<init>", "()V"));
  EXPECT_EQ(link(Op::kInvokespecial, "LA;", "<init>", "()V").error, LinkError::kNoSuchMethod);
}

TEST_F(ResolverTest, OnlyASignaturePolymorphicMethodMatchesAnyDescriptor) {
  constexpr std::string_view kHandle = "Ljava/lang/invoke/MethodHandle;";
  EXPECT_TRUE(link(Op::kInvokevirtual, kHandle, "invokeExact", "(IJ)V"));
  EXPECT_EQ(link(Op::kInvokevirtual, kHandle, "bindTo", "(IJ)V").error, LinkError::kNoSuchMethod);
}

}  // namespace
}  // namespace dexlab::program
