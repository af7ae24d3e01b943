package dexlab.tools;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.objectweb.asm.Opcodes;

/** Instrumenter IN.jar OUT.jar: adds JaCoCo's probes, which then report to Coverage. */
public final class Instrumenter {
  public static void main(String[] arguments) throws IOException {
    var jacoco =
        new org.jacoco.core.instr.Instrumenter(
            (id, name, probeCount, code) -> {
              code.visitLdcInsn(name);
              code.visitLdcInsn(probeCount);
              code.visitMethodInsn(
                  Opcodes.INVOKESTATIC,
                  "dexlab/tools/Coverage",
                  "probes",
                  "(Ljava/lang/String;I)[Z",
                  false);
              return 2;
            }) {
          @Override
          public byte[] instrument(byte[] content, String name) throws IOException {
            // Debian's JaCoCo is older than sealed classes.
            boolean isSealed =
                new String(content, StandardCharsets.ISO_8859_1).contains("PermittedSubclasses");
            return isSealed ? content : super.instrument(content, name);
          }
        };
    try (InputStream in = Files.newInputStream(Path.of(arguments[0]));
        OutputStream out = Files.newOutputStream(Path.of(arguments[1]))) {
      jacoco.instrumentAll(in, out, arguments[0]);
    }
  }
}
