package android.demo; // new file

public interface Listener {
  String hear();
}
