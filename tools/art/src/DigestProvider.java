package dexlab;

import java.io.ByteArrayOutputStream;
import java.security.MessageDigestSpi;
import java.security.Provider;

/** The only security provider of the boot class path. It has BoringSSL's message digests. */
public final class DigestProvider extends Provider {
  private static final long serialVersionUID = 1;

  @SuppressWarnings("deprecation") // Android 10 has no other constructor.
  public DigestProvider() {
    super("dexlab", 1.0, "Message digests");
    add("MD5", "MD5");
    add("SHA-1", "SHA1");
    add("SHA-256", "SHA256");
    add("SHA-512", "SHA512");
    add("SHA", "SHA1"); // Serialization asks for this name.
  }

  private void add(String javaName, String nativeName) {
    putService(new Service(this, "MessageDigest", javaName, Digest.class.getName(), null, null) {
      @Override
      public Object newInstance(Object unused) {
        return new Digest(nativeName);
      }
    });
  }

  private static native byte[] digest(String nativeName, byte[] message);

  private static final class Digest extends MessageDigestSpi {
    private final String nativeName;
    private final ByteArrayOutputStream message = new ByteArrayOutputStream();

    Digest(String nativeName) {
      this.nativeName = nativeName;
    }

    @Override
    protected void engineUpdate(byte input) {
      message.write(input);
    }

    @Override
    protected void engineUpdate(byte[] input, int offset, int length) {
      message.write(input, offset, length);
    }

    @Override
    protected byte[] engineDigest() {
      byte[] result = digest(nativeName, message.toByteArray());
      message.reset();
      return result;
    }

    @Override
    protected void engineReset() {
      message.reset();
    }
  }
}
