// If one instruction of a class cannot be linked when the app is installed, ART verifies the whole
// class again at every start, and does not compile it. So such instructions move to outlines.
#pragma once

#include "compiler/desugar/api/outlines.h"

namespace dexlab::desugar {

/// For one input class and its helpers.
class Outliner {
 public:
  Outliner(Context& context, const program::Platform& platform)
      : context_(context), platform_(platform), outlines_(context, platform) {}

  void outline(Class& cls);

 private:
  void outline_constructions(Body& body, const OutlinePolicy& policy);

  Context& context_;
  const program::Platform& platform_;
  Outlines outlines_;
};

}  // namespace dexlab::desugar
