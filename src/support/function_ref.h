#pragma once

#include <type_traits>
#include <utility>

namespace dexlab {

template <typename Signature>
class FunctionRef;

/// A borrowed callable, for parameters. Unlike std::function it never allocates.
template <typename Result, typename... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <typename Callable>
  requires std::is_invocable_r_v<Result, const Callable&, Args...> FunctionRef(
      const Callable& callable)
      : callable_(&callable), call_([](const void* target, Args... arguments) -> Result {
          return (*static_cast<const Callable*>(target))(std::forward<Args>(arguments)...);
        }) {}

  Result operator()(Args... arguments) const {
    return call_(callable_, std::forward<Args>(arguments)...);
  }

 private:
  const void* callable_;
  Result (*call_)(const void*, Args...);
};

}  // namespace dexlab
