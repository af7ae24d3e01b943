package dexlab.gradle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dexlab.client.Field;
import dexlab.client.NativeCompiler;
import dexlab.client.NativeProgram;
import dexlab.client.Unsupported;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Makes the jar that dexlab.gradle puts in front of AGP: the hook, the compiler for each platform,
 * and AGP's dexing classes, three of them patched. Its content depends only on dexlab and AGP, so
 * machines can share a build cache.
 */
public final class HookJar {
  /**
   * The newest AGP loads these two packages again, beside R8, from whichever jar it has them from.
   * So this jar has to have them whole.
   */
  private static final List<String> FROM_AGP =
      List.of("com/android/builder/dexing/", "com/android/builder/multidex/");

  private static final List<String> FROM_DEXLAB =
      List.of("dexlab/agp/", "dexlab/client/", "dexlab/native/");

  /** The jar that has each entry. */
  private final Map<String, ZipFile> sources = new TreeMap<>();

  private final List<ZipFile> opened = new ArrayList<>();
  /** Tells the inputs apart without reading them. */
  private final StringBuilder fingerprint = new StringBuilder();

  private HookJar() {}

  /** Takes the arguments of {@link #make}, and prints its result. */
  public static void main(String[] arguments) throws Exception {
    List<File> jars = new ArrayList<>();
    for (int i = 2; i < arguments.length; i++) {
      jars.add(new File(arguments[i]));
    }
    System.out.println(make(new File(arguments[0]), arguments[1], jars));
  }

  /**
   * Returns a jar below {@code folder}, which may be there already. Builds may share the folder.
   */
  public static File make(File folder, String agpVersion, List<File> agpJars)
      throws Unsupported, IOException, InterruptedException, URISyntaxException {
    if (!agpVersion.matches("[89]\\..*")) {
      throw new Unsupported("dexlab knows AGP 8 and 9, and this is " + agpVersion);
    }
    HookJar jar = new HookJar();
    try {
      jar.take(new File(HookJar.class.getProtectionDomain().getCodeSource().getLocation().toURI()),
          FROM_DEXLAB);
      for (File agpJar : agpJars) {
        jar.take(agpJar, FROM_AGP);
      }
      // The jar is made only where the compiler starts, so the name has the platform.
      UUID id = UUID.nameUUIDFromBytes(jar.fingerprint.toString().getBytes(UTF_8));
      File file = new File(folder, NativeProgram.platform() + "-" + id + "/dexlab-agp.jar");
      if (!file.isFile()) {
        checkCompilerStarts();
        jar.write(file.toPath());
      }
      return file;
    } finally {
      for (ZipFile zip : jar.opened) {
        zip.close();
      }
    }
  }

  private static void checkCompilerStarts() throws Unsupported, InterruptedException {
    try (NativeCompiler compiler = new NativeCompiler()) {
      compiler.ask(List.of(new Field(Field.Tag.ARGUMENT, "--version")));
    }
  }

  private void take(File jar, List<String> folders) throws IOException {
    ZipFile zip = new ZipFile(jar);
    opened.add(zip);
    for (ZipEntry entry : Collections.list(zip.entries())) {
      String name = entry.getName();
      boolean isTaken = isIn(name, folders) && !entry.isDirectory();
      if (isTaken) {
        sources.putIfAbsent(name, zip);
      }
      if (isTaken || name.startsWith("dexlab/gradle/")) {
        fingerprint.append(name).append(' ').append(entry.getSize()).append(' ');
        fingerprint.append(entry.getCrc()).append('\n');
      }
    }
  }

  private static boolean isIn(String name, List<String> folders) {
    for (String folder : folders) {
      if (name.startsWith(folder)) {
        return true;
      }
    }
    return false;
  }

  private void write(Path file) throws Unsupported, IOException {
    Map<String, byte[]> patched = new TreeMap<>();
    for (String className : Patcher.CLASSES) {
      String name = className + ".class";
      if (!sources.containsKey(name)) {
        throw new Unsupported("this AGP has no " + className);
      }
      patched.put(name, Patcher.patch(className, read(name)));
    }
    Path temporary =
        Files.createTempFile(Files.createDirectories(file.getParent()), "partial", null);
    try {
      try (ZipOutputStream out =
               new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(temporary)))) {
        for (String name : sources.keySet()) {
          ZipEntry entry = new ZipEntry(name);
          entry.setTimeLocal(LocalDateTime.of(2020, 1, 1, 0, 0));
          out.putNextEntry(entry);
          out.write(patched.containsKey(name) ? patched.get(name) : read(name));
        }
      }
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private byte[] read(String name) throws IOException {
    ZipFile zip = sources.get(name);
    try (InputStream in = zip.getInputStream(zip.getEntry(name))) {
      return in.readAllBytes();
    }
  }
}
