package standin;

import java.io.File;
import java.util.List;
import org.gradle.api.DefaultTask;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.transform.CacheableTransform;
import org.gradle.api.artifacts.transform.InputArtifact;
import org.gradle.api.artifacts.transform.TransformAction;
import org.gradle.api.artifacts.transform.TransformOutputs;
import org.gradle.api.artifacts.transform.TransformParameters;
import org.gradle.api.attributes.Attribute;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileSystemLocation;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.TaskProvider;

/**
 * Stands in for the Android Gradle plug-in. As there, a cacheable transform dexes a library, and
 * cacheable tasks dex the project's classes and merge. The classes are in folders of the project.
 */
public final class AppPlugin implements Plugin<Project> {
  private static final Attribute<String> TYPE = Attribute.of("artifactType", String.class);

  @Override
  public void apply(Project project) {
    project.getPluginManager().apply(Base.class);
    Configuration libraries = project.getConfigurations().create("libraries");
    project.getDependencies().add("libraries", project.files("library"));
    project.getDependencies().registerTransform(DexLibrary.class, transform -> {
      transform.getFrom().attribute(TYPE, "directory");
      transform.getTo().attribute(TYPE, "dex");
      configure(transform.getParameters(), project);
    });
    FileCollection libraryDex =
        libraries.getIncoming()
            .artifactView(view -> view.getAttributes().attribute(TYPE, "dex"))
            .getFiles();

    TaskProvider<DexClasses> dex = project.getTasks().register("dex", DexClasses.class, task -> {
      configure(task, project);
      task.getSources().from("classes");
      task.getLibraries().from(libraries);
      task.getOutput().set(project.file("build/dex"));
    });
    project.getTasks().register("merge", Merge.class, task -> {
      configure(task, project);
      task.getSources().from(dex, libraryDex);
      task.getOutput().set(project.file("build/merged"));
    });
    project.getTasks().register("shrink", Shrink.class, task -> configure(task, project));
  }

  private static void configure(Dexing settings, Project project) {
    if (project.file("r8.jar").exists()) {
      settings.getR8().from(project.file("r8.jar"));
    }
    settings.getAsksForMore().set(project.hasProperty("more"));
  }

  /** Its id is com.android.base. */
  public static final class Base implements Plugin<Project> {
    @Override
    public void apply(Project project) {}
  }

  @CacheableTransform
  public abstract static class DexLibrary implements TransformAction<DexLibrary.Parameters> {
    public interface Parameters extends Dexing, TransformParameters {}

    @Classpath @InputArtifact public abstract Provider<FileSystemLocation> getLibrary();

    @Override
    public void transform(TransformOutputs outputs) {
      List<File> folders = List.of(getLibrary().get().getAsFile());
      Dexing.call(getParameters(), "D8DexArchiveBuilder", Dexing.find(folders, ".class"), List.of(),
          outputs.dir("dex"));
    }
  }

  @CacheableTask
  public abstract static class Step extends DefaultTask implements Dexing {
    @Classpath public abstract ConfigurableFileCollection getSources();

    @OutputDirectory public abstract DirectoryProperty getOutput();

    File emptyOutput() {
      File output = getOutput().get().getAsFile();
      Dexing.find(List.of(output), "").forEach(file -> {
        if (file.toFile().isFile()) {
          file.toFile().delete();
        }
      });
      return output;
    }
  }

  @CacheableTask
  public abstract static class DexClasses extends Step {
    @Classpath public abstract ConfigurableFileCollection getLibraries();

    @TaskAction
    public void run() {
      Dexing.call(this, "D8DexArchiveBuilder", Dexing.find(getSources(), ".class"),
          List.of(getLibraries().getSingleFile().toPath()), emptyOutput());
    }
  }

  @CacheableTask
  public abstract static class Merge extends Step {
    @TaskAction
    public void run() {
      Dexing.call(this, "D8DexArchiveMerger", Dexing.find(getSources(), ".dex"),
          Dexing.find(getSources(), ".globals"), emptyOutput());
    }
  }

  public abstract static class Shrink extends DefaultTask implements Dexing {
    @TaskAction
    public void run() throws Exception {
      System.out.println(Dexing.loader(this)
                             .loadClass("com.android.tools.r8.R8")
                             .getMethod("describe")
                             .invoke(null));
    }
  }
}
