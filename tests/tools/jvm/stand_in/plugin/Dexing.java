package standin;

import com.android.builder.dexing.DexingType;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.Input;

/** What the tasks and the transform share. */
public interface Dexing {
  /** Empty for AGP 8, which has R8 in its own class loader. */
  @Classpath ConfigurableFileCollection getR8();

  @Input Property<Boolean> getAsksForMore();

  static void call(
      Dexing settings, String tool, List<Path> inputs, List<Path> others, File output) {
    try {
      loader(settings)
          .loadClass("com.android.builder.dexing." + tool)
          .getMethod("run", List.class, List.class, Path.class, boolean.class)
          .invoke(null, inputs, others, output.toPath(), settings.getAsksForMore().get());
    } catch (ReflectiveOperationException | IOException failure) {
      throw new IllegalStateException(failure);
    }
  }

  /** The newest AGP loads R8 and its own dexing classes child-first, in a loader for each build. */
  static ClassLoader loader(Dexing settings) throws IOException {
    if (settings.getR8().isEmpty()) {
      return Dexing.class.getClassLoader();
    }
    URL[] urls = {settings.getR8().getSingleFile().toURI().toURL(),
        DexingType.class.getProtectionDomain().getCodeSource().getLocation()};
    return new URLClassLoader(urls, Dexing.class.getClassLoader()) {
      @Override
      protected synchronized Class<?> loadClass(String name, boolean resolve)
          throws ClassNotFoundException {
        if (!name.startsWith("com.android.builder.dexing.")
            && !name.startsWith("com.android.tools.r8.")) {
          return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
      }
    };
  }

  static List<Path> find(Iterable<File> folders, String extension) {
    List<Path> found = new ArrayList<>();
    for (File folder : folders) {
      try (Stream<Path> files = Files.walk(folder.toPath())) {
        files.filter(file -> file.toString().endsWith(extension)).sorted().forEach(found::add);
      } catch (IOException failure) {
        throw new IllegalStateException(failure);
      }
    }
    return found;
  }
}
