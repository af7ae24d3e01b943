import com.sun.source.util.JavacTask;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles the templates, and packs them behind an index that templates.cc reads without parsing
 * any class. Usage: java PackTemplates.java OUTPUT SOURCE...
 *
 * <p>The output, in DataOutput's encodings: the offset of the class files; their count, and each
 * one's descriptor and size; the count of backports, and each one's API level, name, owner, method
 * descriptor, kind and file number; then the class files. The kind is 0 for a static method, 1 for
 * an instance method of a final class, and 2 for one of a class that can be extended.
 */
public final class PackTemplates {
  private record Backport(
      int api, String name, String owner, String descriptor, int kind, int file) {}

  private final JavacTask task;
  private final List<String> classNames = new ArrayList<>();
  private final List<Backport> backports = new ArrayList<>();

  private PackTemplates(JavacTask task) {
    this.task = task;
  }

  public static void main(String[] arguments) throws IOException {
    Path output = Path.of(arguments[0]);
    Path classes = Files.createDirectories(Path.of(output + ".classes"));
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    var problems = new DiagnosticCollector<JavaFileObject>();
    var sources =
        javac
            .getStandardFileManager(problems, null, StandardCharsets.UTF_8)
            .getJavaFileObjects(Arrays.copyOfRange(arguments, 1, arguments.length));
    var options =
        List.of(
            "--release", "17", "--limit-modules", "java.base", "-g:none", "-proc:none",
            "-XDstringConcat=inline", "-d", classes.toString());
    var task = (JavacTask) javac.getTask(null, null, problems, options, null, sources);

    var packer = new PackTemplates(task);
    var analysed = task.analyze();
    if (problems.getDiagnostics().isEmpty()) {
      ElementFilter.typesIn(analysed).forEach(packer::index);
      task.generate();
    }
    if (!problems.getDiagnostics().isEmpty()) {
      problems.getDiagnostics().forEach(System.err::println);
      System.exit(1);
    }
    packer.write(classes, output);
  }

  private void index(TypeElement type) {
    if (!internalName(type).startsWith("dexlab/")) {
      return; // A stub.
    }
    for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
      for (AnnotationMirror annotation : method.getAnnotationMirrors()) {
        if (annotation.getAnnotationType().toString().equals("dexlab.backports.Backport")) {
          backports.add(backport(method, annotation));
        }
      }
    }
    classNames.add(internalName(type));
  }

  private Backport backport(ExecutableElement method, AnnotationMirror annotation) {
    Map<String, Object> values = new HashMap<>();
    task.getElements()
        .getElementValuesWithDefaults(annotation)
        .forEach((key, value) -> values.put(key.getSimpleName().toString(), value.getValue()));
    boolean instance = (Boolean) values.get("instance");
    String ownerName = (String) values.get("ownerName");
    String owner =
        ownerName.isEmpty()
            ? descriptor((TypeMirror) values.get("owner"))
            : "L" + ownerName.replace('.', '/') + ";";
    if (instance && !descriptor(method.getParameters().get(0).asType()).equals(owner)) {
      throw new IllegalArgumentException(method + " must take its owner first");
    }
    String parameters =
        method.getParameters().stream()
            .skip(instance ? 1 : 0)
            .map(parameter -> descriptor(parameter.asType()))
            .collect(Collectors.joining("", "(", ")"));
    return new Backport(
        (Integer) values.get("api"),
        method.getSimpleName().toString(),
        owner,
        parameters + descriptor(method.getReturnType()),
        instance ? (isFinal(method.getParameters().get(0).asType()) ? 1 : 2) : 0,
        classNames.size());
  }

  private boolean isFinal(TypeMirror type) {
    return task.getTypes().asElement(type).getModifiers().contains(Modifier.FINAL);
  }

  private String descriptor(TypeMirror generic) {
    TypeMirror type = task.getTypes().erasure(generic);
    return switch (type.getKind()) {
      case ARRAY -> "[" + descriptor(((ArrayType) type).getComponentType());
      case DECLARED -> "L" + internalName(task.getTypes().asElement(type)) + ";";
      case BOOLEAN -> "Z";
      case LONG -> "J";
      default -> type.getKind().name().substring(0, 1);
    };
  }

  private String internalName(Element type) {
    return task.getElements().getBinaryName((TypeElement) type).toString().replace('.', '/');
  }

  private void write(Path classes, Path output) throws IOException {
    var contents = new ByteArrayOutputStream();
    var indexBytes = new ByteArrayOutputStream();
    var index = new DataOutputStream(indexBytes);
    index.writeShort(classNames.size());
    for (String name : classNames) {
      index.writeUTF("L" + name + ";");
      index.writeInt((int) Files.copy(classes.resolve(name + ".class"), contents));
    }
    index.writeShort(backports.size());
    for (Backport backport : backports) {
      index.writeByte(backport.api());
      index.writeUTF(backport.name());
      index.writeUTF(backport.owner());
      index.writeUTF(backport.descriptor());
      index.writeByte(backport.kind());
      index.writeShort(backport.file());
    }
    try (var out = new DataOutputStream(Files.newOutputStream(output))) {
      out.writeInt(Integer.BYTES + index.size());
      indexBytes.writeTo(out);
      contents.writeTo(out);
    }
  }
}
