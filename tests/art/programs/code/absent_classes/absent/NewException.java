package absent_classes.absent;

public class NewException extends RuntimeException {
  private static final long serialVersionUID = 1;
}
