dexlab_layer(desugar PUBLIC dexlab::program dexlab::desugared_library)

# The Java code that the compiler copies into programs becomes part of the library.
find_program(JAVA java REQUIRED)
file(GLOB_RECURSE templates CONFIGURE_DEPENDS java/backports/*.java java/runtime/*.java
  java/stubs/*.java)
set(packed ${CMAKE_CURRENT_BINARY_DIR}/templates.bin)
add_custom_command(OUTPUT ${packed}
  COMMAND ${JAVA} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
    ${CMAKE_CURRENT_SOURCE_DIR}/java/PackTemplates.java ${packed} ${templates}
  DEPENDS java/PackTemplates.java ${templates}
  COMMENT "Compiling the backports"
  VERBATIM)
dexlab_embed(dexlab_desugar dexlab::desugar::packed_templates ${packed})
