package j$.util;

public interface SortedBag extends Bag {}
