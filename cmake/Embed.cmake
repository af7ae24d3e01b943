# dexlab_embed(TARGET FUNCTION FILE)
# Adds to TARGET the definition of `std::string_view FUNCTION()`, which returns the bytes of FILE.
# FUNCTION is a qualified name, such as dexlab::server::dashboard_script, that the caller declares
# in a header of its own. FILE may be the output of a custom command in the same folder.
#
# The assembler's .incbin copies the bytes; an array literal would take the compiler seconds.
function(dexlab_embed target function file)
  cmake_path(ABSOLUTE_PATH file NORMALIZE)
  string(MAKE_C_IDENTIFIER ${function} symbol)
  string(REGEX MATCH "^(.+)::([^:]+)$" _ ${function})
  set(namespace ${CMAKE_MATCH_1})
  set(name ${CMAKE_MATCH_2})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.cc)
  if(APPLE)
    set(enter ".pushsection __TEXT,__const\n  .private_extern ${symbol}")
    set(leave .popsection)
  elseif(WIN32)
    set(enter ".section .rdata,\"dr\"")
    set(leave .text)
  else()
    set(enter ".pushsection .rodata\n  .hidden ${symbol}")
    set(leave .popsection)
  endif()
  # The size goes before the bytes: the linker of macOS may move a second symbol away from them.
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [=[
#include <string_view>

asm(R"(
  @enter@
  .globl @symbol@
  .balign 16
@symbol@:
  .quad 2f - 1f, 0
1:
  .incbin "@file@"
2:
  @leave@
)");
extern const std::size_t embedded_@symbol@[] asm("@symbol@");

namespace @namespace@ {
std::string_view @name@() {
  return {reinterpret_cast<const char*>(embedded_@symbol@ + 2), embedded_@symbol@[0]};
}
}
]=])
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
endfunction()
