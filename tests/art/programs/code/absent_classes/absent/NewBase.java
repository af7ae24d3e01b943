package absent_classes.absent;

public class NewBase {}
