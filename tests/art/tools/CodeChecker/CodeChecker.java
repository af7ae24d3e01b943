package dexlab.tools;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jf.dexlib2.dexbacked.DexBackedDexFile;
import org.jf.dexlib2.iface.ClassDef;
import org.jf.dexlib2.iface.Method;

/**
 * CodeChecker MODE API FILE.dex...: prints a line for each place where the finished code would meet
 * a bug of some Android release from that API level on, or would mislead a debugger. The ART at
 * hand has few of those bugs. This shares no code with the compiler.
 */
public final class CodeChecker {
  private CodeChecker() {}

  public static void main(String[] args) throws IOException {
    Map<String, ClassDef> classes = new HashMap<>();
    Target target = new Target(args[0].equals("debug"), Integer.parseInt(args[1]), classes);
    List<DexBackedDexFile> files = new ArrayList<>();
    for (String path : List.of(args).subList(2, args.length)) {
      byte[] bytes = Files.readAllBytes(Path.of(path));
      DexBackedDexFile file = new DexBackedDexFile(null, bytes);
      checkFile(path, file, new String(bytes, 4, 3, StandardCharsets.US_ASCII), target);
      file.getClasses().forEach(cls -> classes.put(cls.getType(), cls));
      files.add(file);
    }
    int checked = 0;
    for (DexBackedDexFile file : files) {
      for (ClassDef cls : file.getClasses()) {
        for (Method method : cls.getMethods()) {
          if (method.getImplementation() != null) {
            checkMethod(new Code(cls, method), target);
            checked++;
          }
        }
      }
    }
    System.out.println("checked " + checked + " methods");
  }

  private static void checkFile(String path, DexBackedDexFile file, String version, Target target) {
    int api = target.api();
    String expected = api < 24 ? "035" : api < 26 ? "037" : api < 28 ? "038" : "039";
    if (!version.equals(expected)) {
      System.out.println("DEX version " + version + " instead of " + expected + ": " + path);
    }
    if (target.isBelow(26) && file.getTypeSection().size() > 32_768) {
      System.out.println("more than 32,768 types: " + path);
    }
    if (target.isBelow(36) && file.getFieldSection().size() > 65_535) {
      System.out.println("field index 65,535: " + path);
    }
  }

  private static void checkMethod(Code code, Target target) {
    new ShapeRules(code, target).check();
    Flow flow = new Flow(code);
    ValueRules values = new ValueRules(code, target);
    LocalRules locals = new LocalRules(code, target);
    flow.visit(
        (index, registers) -> {
          values.check(index, registers);
          locals.check(index, registers);
        });
  }
}
