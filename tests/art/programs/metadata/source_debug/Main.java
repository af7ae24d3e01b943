// The source file and the source debug extension are kept.
// release: 8
// dex if debug: SourceDebugExtension; value="SMAP-of-a-template"
// dex: source_file_idx +: \d+ \(Template\.jsp\)
package source_debug;

class Main {
  public static void main(String[] args) {
    System.out.println(Template.here().getStackTrace()[0].getFileName());
  }
}
// keep: -dontobfuscate -dontoptimize -keepattributes SourceFile,LineNumberTable
