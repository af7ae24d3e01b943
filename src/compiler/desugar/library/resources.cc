// try-with-resources. Some library classes became AutoCloseable only in later releases, so close()
// goes through a method that knows what each had before. Throwable's suppressed exceptions are
// backports.
#include "compiler/desugar/helpers.h"
#include "compiler/desugar/passes.h"

namespace dexlab::desugar {
namespace {

constexpr std::string_view kAutoCloseable = "Ljava/lang/AutoCloseable;";

struct LateCloseable {
  std::string_view type;
  /// The first API level at which it is AutoCloseable.
  int api;
  /// The method that does the same; none for an executor.
  std::string_view name;
  std::string_view descriptor;
};

constexpr LateCloseable kLateCloseables[] = {
    {"Ljava/util/concurrent/ExecutorService;", 36},
    {"Landroid/content/res/TypedArray;", 31, "recycle", "()V"},
    {"Landroid/media/MediaMetadataRetriever;", 29, "release", "()V"},
    {"Landroid/media/MediaDrm;", 28, "release", "()V"},
    {"Landroid/drm/DrmManagerClient;", 24, "release", "()V"},
    {"Landroid/content/ContentProviderClient;", 24, "release", "()Z"},
};
constexpr const LateCloseable& kExecutor = kLateCloseables[0];

/// Known by name, so that they need no library.
bool is_library_executor(std::string_view type) {
  return type == kExecutor.type || type == "Ljava/util/concurrent/ScheduledExecutorService;" ||
         type == "Ljava/util/concurrent/AbstractExecutorService;" ||
         type == "Ljava/util/concurrent/ThreadPoolExecutor;" ||
         type == "Ljava/util/concurrent/ScheduledThreadPoolExecutor;" ||
         type == "Ljava/util/concurrent/ForkJoinPool;";
}

bool is_close(const dex::Symbols& symbols, const MethodRef& method) {
  return symbols[method.name] == "close" && symbols.shorty(method.proto) == "V";
}

bool declares_close(const dex::Symbols& symbols, const Class& cls) {
  return std::ranges::any_of(cls.methods, [&](const Method& method) {
    return method.is(dex::kAccPublic) && is_virtual(method) &&
           is_close(symbols, symbols[method.id]);
  });
}

/// The supertype of `type` that is not AutoCloseable on the oldest device, or null.
const LateCloseable* late_supertype(Context& context, TypeId type) {
  const LateCloseable* found = nullptr;
  context.hierarchy.any_supertype(type, Detail::kHeader, [&](TypeId supertype, Definition) {
    std::string_view name = context.symbols[supertype];
    if (is_library_executor(name)) name = kExecutor.type;
    for (const LateCloseable& late : kLateCloseables) {
      if (late.type == name && context.lacks(late.api)) found = &late;
    }
    return found != nullptr;
  });
  return found;
}

/// Whether close() is declared outside the library, in or above `type`.
bool has_own_close(Context& context, TypeId type) {
  return context.hierarchy.any_supertype(type, Detail::kMembers, [&](TypeId, Definition found) {
    return found && found.source != Source::kLibrary && declares_close(context.symbols, *found.cls);
  });
}

/// Does what the library's close() does to the object on the stack.
void emit_close(Context& context, Emitter& code, const LateCloseable& late) {
  if (&late == &kExecutor) {
    return code.invoke(Op::kInvokestatic,
                       runtime_method(context, "Ldexlab/runtime/Executors;", "close",
                                      "(Ljava/util/concurrent/ExecutorService;)V"));
  }
  code.invoke(Op::kInvokevirtual, late.type, late.name, late.descriptor);
  if (!late.descriptor.ends_with('V')) code.add(Op::kPop);
}

/// It knows Android's classes whatever the library is: a program may be compiled against a JDK.
MethodId dispatcher(Context& context) {
  dex::Symbols& symbols = context.symbols;
  const ProtoId proto = symbols.proto("(Ljava/lang/Object;)V");
  return static_helper(context, "close", symbols.string("close"), proto, [&](Emitter& code) {
    const auto branch_on_type = [&](std::string_view type, Op op, Label target) {
      code.load('L', 0);
      code.add(Op::kInstanceof, symbols.type(type));
      code.branch(op, target);
    };
    const auto load_as = [&](std::string_view type) {
      code.load('L', 0);
      code.add(Op::kCheckcast, symbols.type(type));
    };
    const auto close_if = [&](std::string_view type, auto close) {
      const Label next = code.body().new_label();
      branch_on_type(type, Op::kIfeq, next);
      load_as(type);
      close();
      code.add(Op::kReturn);
      code.place(next);
    };

    // AutoCloseable itself came with suppressed exceptions.
    if (context.lacks(kSuppressedExceptionsApi)) {
      close_if("Ljava/io/Closeable;",
               [&] { code.invoke(Op::kInvokeinterface, "Ljava/io/Closeable;", "close", "()V"); });
    }
    const Label ordinary = code.body().new_label();
    branch_on_type(kAutoCloseable, Op::kIfne, ordinary);
    for (const LateCloseable& late : kLateCloseables) {
      if (context.lacks(late.api)) close_if(late.type, [&] { emit_close(context, code, late); });
    }
    code.place(ordinary);
    load_as(kAutoCloseable);
    code.invoke(Op::kInvokeinterface, kAutoCloseable, "close", "()V");
    code.add(Op::kReturn);
  });
}

/// Whether an object is AutoCloseable on the newest devices.
MethodId closeable_test(Context& context) {
  dex::Symbols& symbols = context.symbols;
  const ProtoId proto = symbols.proto("(Ljava/lang/Object;)Z");
  const StringId name = symbols.string("isAutoCloseable");
  return static_helper(context, symbols[name], name, proto, [&](Emitter& code) {
    const Label found = code.body().new_label();
    const auto test = [&](std::string_view type) {
      // A class that the device lacks has no objects.
      const Label next = code.body().new_label();
      const Label missing = code.attempt(symbols.type("Ljava/lang/NoClassDefFoundError;"), [&] {
        code.load('L', 0);
        code.add(Op::kInstanceof, symbols.type(type));
      });
      code.branch(Op::kIfne, found);
      code.branch(Op::kGoto, next);
      code.place(missing);
      code.add(Op::kPop);
      code.place(next);
    };
    if (context.lacks(kSuppressedExceptionsApi)) test("Ljava/io/Closeable;");
    test(kAutoCloseable);
    for (const LateCloseable& late : kLateCloseables) {
      if (context.lacks(late.api)) test(late.type);
    }
    code.constant(0);
    code.add(Op::kIreturn);
    code.place(found);
    code.constant(1);
    code.add(Op::kIreturn);
  });
}

/// Throws what the cast would on the newest devices.
MethodId closeable_check(Context& context) {
  dex::Symbols& symbols = context.symbols;
  const ProtoId proto = symbols.proto("(Ljava/lang/Object;)V");
  const StringId name = symbols.string("checkAutoCloseable");
  return static_helper(context, symbols[name], name, proto, [&](Emitter& code) {
    const Label end = code.body().new_label();
    code.load('L', 0);
    code.invoke(Op::kInvokestatic, closeable_test(context));
    code.branch(Op::kIfne, end);
    code.load('L', 0);
    code.add(Op::kCheckcast, symbols.type(kAutoCloseable));
    code.add(Op::kPop);
    code.place(end);
    code.add(Op::kReturn);
  });
}

void redirect_close(Context& context, Site& site) {
  const TypeId holder = site.callee().holder;
  const bool is_super_call = site.op() == Op::kInvokespecial;
  if (context.symbols[holder] == kAutoCloseable) {
    if (!is_super_call) site.call_static(dispatcher(context));
    return;
  }
  const LateCloseable* late = late_supertype(context, holder);
  if (late == nullptr || has_own_close(context, holder)) return;
  if (!is_super_call) return site.call_static(dispatcher(context));
  Emitter code = site.replace();
  emit_close(context, code, *late);
}

/// Backports are found by their exact holder, and these two methods are final.
void name_throwable_as_holder(Context& context, Site& site) {
  dex::Symbols& symbols = context.symbols;
  const auto [holder, name, proto] = site.callee();
  const TypeId throwable = symbols.common().throwable;
  const MethodRef general{throwable, name, proto};
  if (context.environment.templates.backport(general, true) == nullptr) return;
  context.hierarchy.any_superclass(holder, Detail::kHeader, [&](TypeId type, Definition found) {
    if (type == throwable) {
      site.instruction().op = Op::kInvokevirtual;
      site.instruction().method = symbols.method(general);
    } else if (!found && type != symbols.common().object) {
      context.report_missing(type, "desugaring try-with-resources");
    }
    return type == throwable;
  });
}

}  // namespace

void redirect_resource_call(Context& context, Site& site) {
  if (site.op() == Op::kInvokestatic) return;
  const dex::Symbols& symbols = context.symbols;
  if (context.lacks(kExecutor.api) && is_close(symbols, site.callee())) {
    redirect_close(context, site);
  } else if (context.lacks(kSuppressedExceptionsApi) && !site.instruction().is_interface &&
             symbols[site.callee().name].ends_with("Suppressed")) {
    name_throwable_as_holder(context, site);
  }
}

/// A cast leaves the value's type as it is: the verifier lets any object pass for an interface.
void widen_closeable_test(Context& context, Site& site) {
  if (context.symbols[site.instruction().type] != kAutoCloseable || !context.lacks(kExecutor.api)) {
    return;
  }
  if (site.op() == Op::kInstanceof) return site.call_static(closeable_test(context));
  Emitter code = site.replace();
  code.add(Op::kDup);
  code.invoke(Op::kInvokestatic, closeable_check(context));
}

/// The dispatcher reaches a class's own close() only through AutoCloseable, and takes every
/// AutoCloseable to have one.
void complete_auto_closeable(Context& context) {
  dex::Symbols& symbols = context.symbols;
  Class& cls = context.cls;
  if (!context.lacks(kExecutor.api)) return;
  const bool is_listed = std::ranges::any_of(
      cls.interfaces, [&](TypeId type) { return symbols[type] == kAutoCloseable; });
  // A class with one direct supertype inherits all that this pass gave to that supertype.
  const bool joins_types =
      cls.interfaces.size() > (cls.superclass == symbols.common().object ? 1U : 0U);
  if (!is_listed && !joins_types && !declares_close(symbols, cls)) return;
  const LateCloseable* late = late_supertype(context, cls.type);
  if (late == nullptr) return;

  if (has_own_close(context, cls.type)) {
    if (!is_listed) cls.interfaces.push_back(context.arena, symbols.type(kAutoCloseable));
    return;
  }
  const MethodId close = symbols.method(symbols[cls.type], "close", "()V");
  if (is_listed && !cls.is_interface() && context.own_method(close) == nullptr) {
    Emitter code = add_method(context, cls, close, dex::kAccPublic | dex::kAccSynthetic);
    code.load('L', 0);
    emit_close(context, code, *late);
    code.add(Op::kReturn);
  }
}

}  // namespace dexlab::desugar
