// Class files from version 45 on, with what their compilers left out.
// release: 8
package old_versions;

class Main {
  public static void main(String[] args) {
    System.out.println(V45.value + " " + V45.text + " " + V45.sum(4) + " " + V50.sum(5) + " " + V51.sum(6));
    System.out.println(Marker.class.isInterface() + " " + V45.callMarker(new V50()));
  }
}
