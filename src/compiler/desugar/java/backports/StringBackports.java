package dexlab.backports;

import java.util.Arrays;

public final class StringBackports {
  @Backport(owner = String.class, api = 26)
  public static String join(CharSequence delimiter, CharSequence... parts) {
    return String.join(delimiter, Arrays.asList(parts));
  }

  @Backport(owner = String.class, api = 26)
  public static String join(CharSequence delimiter, Iterable<? extends CharSequence> parts) {
    String between = delimiter.toString();
    String before = "";
    StringBuilder joined = new StringBuilder();
    for (CharSequence part : parts) {
      joined.append(before).append(part);
      before = between;
    }
    return joined.toString();
  }

  @Backport(owner = String.class, api = 33, instance = true)
  public static String repeat(String text, int count) {
    long length = (long) text.length() * count;
    if (count < 0) {
      throw new IllegalArgumentException("count is negative: " + count);
    }
    if (length > Integer.MAX_VALUE) {
      throw new OutOfMemoryError("Repeated string is too long");
    }
    StringBuilder repeated = new StringBuilder((int) length);
    while (repeated.length() < length) {
      repeated.append(text);
    }
    return repeated.toString();
  }

  @Backport(owner = String.class, api = 33, instance = true)
  public static boolean isBlank(String text) {
    return text.stripLeading().isEmpty();
  }

  @Backport(owner = String.class, api = 33, instance = true)
  public static String strip(String text) {
    return text.stripLeading().stripTrailing();
  }

  // No supplementary character is white space, so these two need not join surrogates.
  @Backport(owner = String.class, api = 33, instance = true)
  public static String stripLeading(String text) {
    int begin = 0;
    while (begin < text.length() && Character.isWhitespace(text.charAt(begin))) {
      begin++;
    }
    return text.substring(begin);
  }

  @Backport(owner = String.class, api = 33, instance = true)
  public static String stripTrailing(String text) {
    int end = text.length();
    while (end > 0 && Character.isWhitespace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(0, end);
  }
}
