dexlab_layer(desugar PUBLIC dexlab::classfile PRIVATE ${LIBCRYPTO})

# The Java code that the compiler copies into programs becomes part of the library.
find_program(JAVA java REQUIRED)
file(GLOB_RECURSE templates CONFIGURE_DEPENDS backports/*.java runtime/*.java stubs/*.java)
set(packed ${CMAKE_CURRENT_BINARY_DIR}/templates.bin)
add_custom_command(OUTPUT ${packed}
  COMMAND ${JAVA} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
    ${CMAKE_CURRENT_SOURCE_DIR}/PackTemplates.java ${packed} ${templates}
  DEPENDS PackTemplates.java ${templates}
  COMMENT "Compiling the backports"
  VERBATIM)
dexlab_embed(dexlab_desugar dexlab::desugar::packed_templates ${packed})
