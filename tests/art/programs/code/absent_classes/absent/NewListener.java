package absent_classes.absent;

public interface NewListener {}
