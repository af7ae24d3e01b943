package dexlab.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The protocol that frames.h describes. */
final class Frame {
  private static final Field.Tag[] TAGS = Field.Tag.values();
  /** A tag and two sizes. */
  private static final int FIELD_OVERHEAD = 9;

  final int request;
  final List<Field> fields;

  Frame(int request, List<Field> fields) {
    this.request = request;
    this.fields = fields;
  }

  static Frame read(DataInputStream in) throws IOException {
    int request = Integer.reverseBytes(in.readInt());
    List<Field> fields = new ArrayList<>();
    for (long left = Long.reverseBytes(in.readLong()); left > 0;) {
      Field.Tag tag = TAGS[in.readUnsignedByte()];
      byte[] name = readPart(in);
      byte[] content = readPart(in);
      fields.add(new Field(tag, new String(name, UTF_8), content));
      left -= FIELD_OVERHEAD + name.length + content.length;
    }
    return new Frame(request, fields);
  }

  void write(DataOutputStream out) throws IOException {
    byte[][] names = new byte[fields.size()][];
    long size = 0;
    for (int i = 0; i < names.length; i++) {
      names[i] = fields.get(i).name.getBytes(UTF_8);
      size += FIELD_OVERHEAD + names[i].length + fields.get(i).content.length;
    }
    out.writeInt(Integer.reverseBytes(request));
    out.writeLong(Long.reverseBytes(size));
    for (int i = 0; i < names.length; i++) {
      out.writeByte(fields.get(i).tag.ordinal());
      writePart(out, names[i]);
      writePart(out, fields.get(i).content);
    }
    out.flush();
  }

  private static byte[] readPart(DataInputStream in) throws IOException {
    byte[] part = new byte[Integer.reverseBytes(in.readInt())];
    in.readFully(part);
    return part;
  }

  private static void writePart(DataOutputStream out, byte[] part) throws IOException {
    out.writeInt(Integer.reverseBytes(part.length));
    out.write(part);
  }
}
