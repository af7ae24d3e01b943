package dexlab.agp;

import dexlab.client.Unsupported;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** AGP gives D8 objects that provide classes. dexlab reads the files behind them itself. */
public final class ClassPaths {
  private static final Map<Object, List<Path>> BY_PROVIDER =
      Collections.synchronizedMap(new WeakHashMap<>());

  private ClassPaths() {}

  /** The hooked constructor of AGP's ClassFileProviderFactory ends with this call. */
  public static void note(Object provider, Collection<Path> paths) {
    List<Path> present = new ArrayList<>();
    for (Path path : paths) {
      if (Files.exists(path)) {
        present.add(path.toAbsolutePath());
      }
    }
    BY_PROVIDER.put(provider, present);
  }

  static List<Path> of(Object provider) throws Unsupported {
    List<Path> paths = BY_PROVIDER.get(provider);
    if (paths == null) {
      throw new Unsupported("a class path does not come from files");
    }
    return paths;
  }

  /** The folder in which the file is where its class's name says, or null. */
  static Path rootOf(Path file, byte[] content) {
    try {
      Path relative = file.getFileSystem().getPath(className(content) + ".class");
      if (!file.isAbsolute() || relative.isAbsolute() || !file.endsWith(relative)) {
        return null;
      }
      Path root = file;
      for (int i = 0; i < relative.getNameCount(); i++) {
        root = root.getParent();
      }
      return root;
    } catch (IOException | RuntimeException malformed) {
      // The compiler will say what is wrong with it.
      return null;
    }
  }

  /** See section 4.4 of the JVM specification. */
  private static String className(byte[] content) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(content));
    in.skipBytes(8);
    String[] texts = new String[in.readUnsignedShort()];
    int[] classNames = new int[texts.length];
    for (int i = 1; i < texts.length; i++) {
      int tag = in.readUnsignedByte();
      if (tag == 1) {
        texts[i] = in.readUTF();
      } else if (tag == 7) {
        classNames[i] = in.readUnsignedShort();
      } else if (tag == 5 || tag == 6) {
        in.skipBytes(8);
        i++;
      } else {
        in.skipBytes(tag == 15 ? 3 : tag == 8 || tag == 16 || tag >= 19 ? 2 : 4);
      }
    }
    in.skipBytes(2);
    return texts[classNames[in.readUnsignedShort()]];
  }
}
