package absent_classes.absent;

public class NewThing extends NewBase implements NewListener, Runnable {
  @Override
  public void run() {}
}
