package dexlab.agp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dexlab.client.Field;
import dexlab.client.Field.Tag;
import dexlab.client.Unsupported;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Turns the calls to one D8Command.Builder into a request. Any call that is not known here makes
 * the command unsupported, so that no setting of a later AGP can be lost.
 */
final class Recording {
  final D8Api api;
  final Object handler;
  /** The Origin of each class file, by the name that it has in the request. */
  final Map<String, Object> origins = new HashMap<>();

  final List<Path> classPath = new ArrayList<>();
  Object globalsConsumer;
  Object graphConsumer;
  Object metadataConsumer;
  boolean isPerClass;

  private final List<Field> fields = new ArrayList<>();
  private final List<Field> classFiles = new ArrayList<>();
  private final List<Path> libraries = new ArrayList<>();
  private Path output;
  private int minApi = 1;
  private boolean isDebug = true;
  private boolean isIntermediate;
  private boolean hasChecksums;
  private boolean desugars = true;
  private boolean modelsApiLevels;
  /** Before AGP had a setting for it, this was D8's only way. */
  private boolean hasVerboseNames = true;

  private Object lastAssertions;
  private Unsupported obstacle;

  Recording(D8Api api, Object[] argumentsOfBuilder) {
    this.api = api;
    handler = argumentsOfBuilder.length == 1 ? argumentsOfBuilder[0] : null;
    if (handler == null) {
      obstacle = new Unsupported("AGP gives D8 no handler for diagnostics");
    }
  }

  /** Comes before a call. Only Google's builder can evaluate the function that sets assertions. */
  @SuppressWarnings("unchecked")
  void watch(String method, Object[] call) {
    if (method.equals("addAssertionsConfiguration") && call.length == 2
        && call[1] instanceof Function) {
      call[1] = ((Function<Object, Object>) call[1]).andThen(made -> lastAssertions = made);
    }
  }

  void add(String method, Object[] arguments) {
    try {
      interpret(method, arguments);
    } catch (Unsupported unsupported) {
      obstacle = obstacle == null ? unsupported : obstacle;
    } catch (ReflectiveOperationException | RuntimeException otherSignature) {
      obstacle = obstacle == null ? unknown(method) : obstacle;
    }
  }

  List<Field> request() throws Unsupported, ReflectiveOperationException {
    if (obstacle != null) {
      throw obstacle;
    }
    if (output == null) {
      throw new Unsupported("AGP asks for output that is not in files");
    }
    addArguments("--output", output, "--min-api", minApi, isDebug ? "--debug" : "--release");
    addFlag(isPerClass, "--file-per-class-file");
    addFlag(isIntermediate, "--intermediate");
    addFlag(hasChecksums, "--checksums");
    addFlag(hasVerboseNames, "--verbose-synthetic-names");
    addFlag(!desugars, "--no-desugaring");
    addFlag(!modelsApiLevels, "--no-api-levels");
    if (modelsApiLevels && desugars && !libraries.isEmpty()) {
      addArguments("--api-database", apiDatabase());
    }
    // AGP lowers these to information when D8 reports them.
    for (String type :
        List.of("InterfaceDesugarMissingTypeDiagnostic", "IgnoredBackportMethodDiagnostic")) {
      addArguments("--map-diagnostics:" + type, "warning", "info");
    }
    for (Path library : libraries) {
      addArguments("--lib", library);
    }
    for (List<Path> paths : List.of(classPath, impliedClassPath())) {
      for (Path path : paths) {
        addArguments("--classpath", path);
      }
    }
    askFor(globalsConsumer, Tag.GLOBALS);
    askFor(graphConsumer, Tag.GRAPH_NODE);
    askFor(metadataConsumer, Tag.BUILD_METADATA);
    return fields;
  }

  /**
   * Without a class path, AGP compiles a folder's changed classes and those that depend on them,
   * but not those that they depend on. D8 makes up for that by reporting a nest's edges in both
   * directions. dexlab reads more classes than D8, so it gets the whole folder instead.
   */
  List<Path> impliedClassPath() throws ReflectiveOperationException {
    List<Path> roots = new ArrayList<>();
    if (graphConsumer == null || !classPath.isEmpty()) {
      return roots;
    }
    for (Field input : classFiles) {
      Path file = api.pathOf(origins.get(input.name));
      if (file != null && roots.stream().noneMatch(file::startsWith)) {
        Path root = ClassPaths.rootOf(file, input.content);
        if (root != null) {
          roots.add(root);
        }
      }
    }
    return roots;
  }

  private void interpret(String method, Object[] arguments)
      throws Unsupported, ReflectiveOperationException {
    Object first = arguments[0];
    switch (method + "/" + arguments.length) {
      case "addClassProgramData/2":
        Field classFile = new Field(Tag.INPUT, arguments[1].toString(), (byte[]) first);
        fields.add(classFile);
        classFiles.add(classFile);
        origins.put(classFile.name, arguments[1]);
        break;
      case "addDexProgramData/2":
        fields.add(new Field(Tag.INPUT, arguments[1].toString(), (byte[]) first));
        break;
      case "addGlobalSyntheticsFiles/1":
        for (Object file : items(first)) {
          addArguments("--globals", ((Path) file).toAbsolutePath());
        }
        break;
      case "addLibraryResourceProvider/1": libraries.addAll(ClassPaths.of(first)); break;
      case "addLibraryFiles/1":
        for (Object file : items(first)) {
          libraries.add(((Path) file).toAbsolutePath());
        }
        break;
      case "addClasspathResourceProvider/1": classPath.addAll(ClassPaths.of(first)); break;
      case "addSpecialLibraryConfiguration/1":
      case "addDesugaredLibraryConfiguration/1":
        addText(Tag.DESUGARED_LIBRARY, "the desugared library's configuration", (String) first);
        break;
      case "addStartupProfileProviders/1": addStartupProfiles(items(first)); break;
      case "addAssertionsConfiguration/1":
        if (!api.enablesAllAssertions(lastAssertions)) {
          throw unknown(method);
        }
        addArguments("--force-enable-assertions");
        break;
      case "setOutput/2": setOutput((Path) first, ((Enum<?>) arguments[1]).name()); break;
      case "setMode/1": isDebug = ((Enum<?>) first).name().equals("DEBUG"); break;
      case "setMinApiLevel/1": minApi = (Integer) first; break;
      case "setIntermediate/1": isIntermediate = (Boolean) first; break;
      case "setIncludeClassesChecksum/1": hasChecksums = (Boolean) first; break;
      case "setDisableDesugaring/1": desugars = !(Boolean) first; break;
      case "setEnableVerboseSyntheticNames/1": hasVerboseNames = (Boolean) first; break;
      case "setEnableExperimentalMissingLibraryApiModeling/1":
        modelsApiLevels = (Boolean) first;
        break;
      case "setGlobalSyntheticsConsumer/1": globalsConsumer = first; break;
      case "setDesugarGraphConsumer/1": graphConsumer = first; break;
      case "setBuildMetadataConsumer/1": metadataConsumer = first; break;
      case "addMainDexRules/2":
      case "addMainDexRulesFiles/1":
      case "addMainDexListFiles/1":
        if (!items(first).isEmpty()) {
          throw legacyMultidex();
        }
        break;
      case "setMainDexListOutputPath/1": throw legacyMultidex();
      default: throw unknown(method);
    }
  }

  private void setOutput(Path path, String mode) throws Unsupported {
    isPerClass = mode.equals("DexFilePerClassFile");
    if (!isPerClass && !mode.equals("DexIndexed")) {
      throw new Unsupported("AGP asks for output of the kind " + mode);
    }
    output = path.toAbsolutePath();
  }

  private void addStartupProfiles(Collection<?> providers)
      throws Unsupported, ReflectiveOperationException {
    for (Object provider : providers) {
      List<String> texts = api.startupProfiles(provider);
      if (texts == null) {
        throw new Unsupported("the startup profile is not a plain text");
      }
      for (String text : texts) {
        addText(Tag.STARTUP_PROFILE, "the startup profile", text);
      }
    }
  }

  /** D8 carries its own, so to go on without one would make worse code than AGP asks for. */
  private Path apiDatabase() throws Unsupported {
    for (Path library : libraries) {
      Path database = library.resolveSibling("data/api-versions.xml");
      if (library.endsWith("android.jar") && Files.isRegularFile(database)) {
        return database;
      }
    }
    throw new Unsupported("the SDK platform has no data/api-versions.xml beside its android.jar");
  }

  private void addArguments(Object... arguments) {
    for (Object argument : arguments) {
      fields.add(new Field(Tag.ARGUMENT, argument.toString()));
    }
  }

  private void addFlag(boolean isSet, String flag) {
    if (isSet) {
      addArguments(flag);
    }
  }

  private void addText(Tag tag, String name, String text) {
    fields.add(new Field(tag, name, text.getBytes(UTF_8)));
  }

  private void askFor(Object consumer, Tag output) {
    if (consumer != null) {
      fields.add(new Field(output, ""));
    }
  }

  /** Most methods of the builder take either a collection or an array. */
  private static Collection<?> items(Object argument) {
    return argument instanceof Object[] ? Arrays.asList((Object[]) argument)
                                        : (Collection<?>) argument;
  }

  private static Unsupported unknown(String method) {
    return new Unsupported("AGP calls D8's " + method + " in a way that dexlab does not know");
  }

  private static Unsupported legacyMultidex() {
    return new Unsupported("dexlab leaves the merge for legacy multidex to it");
  }
}
