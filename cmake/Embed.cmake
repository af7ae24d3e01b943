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
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [=[
#include <string_view>

asm(R"(
  .pushsection .rodata
  .balign 16
@symbol@_begin:
  .incbin "@file@"
@symbol@_end:
  .popsection
)");
extern "C" [[gnu::visibility("hidden")]] const char @symbol@_begin[], @symbol@_end[];

namespace @namespace@ {
std::string_view @name@() { return {@symbol@_begin, @symbol@_end}; }
}
]=])
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
endfunction()
