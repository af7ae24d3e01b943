package com.android.tools.r8;

import com.android.tools.r8.origin.Origin;
import java.nio.file.Path;
import java.util.Collection;

/** The signatures are those of D8's API. Only the output matters to the stand-in. */
public record D8Command(Path output) {
  public static Builder builder(DiagnosticsHandler handler) {
    return new Builder();
  }

  public static final class Builder {
    private Path output;

    public Builder setOutput(Path path, OutputMode mode) {
      output = path;
      return this;
    }

    public D8Command build() {
      return new D8Command(output);
    }

    public Builder addClassProgramData(byte[] data, Origin origin) {
      return this;
    }

    public Builder addDexProgramData(byte[] data, Origin origin) {
      return this;
    }

    public Builder addGlobalSyntheticsFiles(Collection<Path> files) {
      return this;
    }

    public Builder addClasspathFiles(Collection<Path> files) {
      return this;
    }

    public Builder addClasspathResourceProvider(ClassFileResourceProvider provider) {
      return this;
    }

    public Builder setMode(CompilationMode mode) {
      return this;
    }

    public Builder setMinApiLevel(int level) {
      return this;
    }

    public Builder setIntermediate(boolean value) {
      return this;
    }

    public Builder setIncludeClassesChecksum(boolean value) {
      return this;
    }

    public Builder setGlobalSyntheticsConsumer(GlobalSyntheticsConsumer consumer) {
      return this;
    }

    public Builder setDesugarGraphConsumer(DesugarGraphConsumer consumer) {
      return this;
    }

    /** No D8 has this. It stands for whatever a later AGP may ask for. */
    public Builder setSomethingNew(boolean value) {
      return this;
    }
  }
}
