package j$.util;

/** Stands for phone.util.Bag, whose name the test puts in its place. */
interface PlatformBag {
  int size();
}
