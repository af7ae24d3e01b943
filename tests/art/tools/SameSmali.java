package dexlab.tools;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jf.baksmali.Adaptors.ClassDefinition;
import org.jf.baksmali.BaksmaliOptions;
import org.jf.baksmali.formatter.BaksmaliWriter;
import org.jf.dexlib2.DexFileFactory;
import org.jf.dexlib2.iface.ClassDef;

/** SameSmali OLD.dex... -- NEW.dex...: fails unless baksmali prints every class the same. */
public final class SameSmali {
  /** What follows from an index or an offset: widths of loads and jumps, padding, numbering. */
  private static final Pattern INCIDENTAL =
      Pattern.compile(
          "(?<=const-string)/jumbo|(?<=goto)/(16|32)|(?<=call_site_)\\d+"
              + "|    nop\n\n(?=(    [.:].*\n)*?    \\.(packed-switch|sparse-switch|array-data))");

  public static void main(String[] args) throws IOException {
    List<String> files = List.of(args);
    int divider = files.indexOf("--");
    Map<String, ClassDef> before = classes(files.subList(0, divider));
    Map<String, ClassDef> after = classes(files.subList(divider + 1, files.size()));
    if (!before.keySet().equals(after.keySet())) {
      fail("the classes differ: " + before.size() + " became " + after.size());
    }
    for (String name : before.keySet()) {
      String oldText = text(before.get(name));
      String newText = text(after.get(name));
      if (!oldText.equals(newText)) {
        compareLines(name, essentialLines(oldText), essentialLines(newText));
      }
    }
    System.out.println(before.size() + " classes unchanged");
  }

  private static Map<String, ClassDef> classes(List<String> files) throws IOException {
    Map<String, ClassDef> classes = new TreeMap<>();
    for (String file : files) {
      for (ClassDef definition : DexFileFactory.loadDexFile(file, null).getClasses()) {
        if (classes.put(definition.getType(), definition) != null) {
          fail(definition.getType() + " is defined twice");
        }
      }
    }
    return classes;
  }

  private static String text(ClassDef definition) throws IOException {
    BaksmaliOptions options = new BaksmaliOptions();
    options.sequentialLabels = true;
    options.accessorComments = false;
    options.apiLevel = 28;
    StringWriter text = new StringWriter();
    new ClassDefinition(options, definition).writeTo(new BaksmaliWriter(text));
    return text.toString();
  }

  private static List<String> essentialLines(String text) {
    return INCIDENTAL.matcher(text).replaceAll("").lines().filter(line -> !line.isBlank()).toList();
  }

  private static void compareLines(String name, List<String> before, List<String> after) {
    for (int i = 0; i < Math.max(before.size(), after.size()); i++) {
      String oldLine = i < before.size() ? before.get(i) : "(the end)";
      String newLine = i < after.size() ? after.get(i) : "(the end)";
      if (!oldLine.equals(newLine)) {
        fail(name + " changed\n-" + oldLine + "\n+" + newLine);
      }
    }
  }

  private static void fail(String message) {
    System.err.println(message);
    System.exit(1);
  }
}
