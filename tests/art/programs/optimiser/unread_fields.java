// A field that only holds an object keeps it from being collected.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass unread-fields |
// no dex if shrunk on: unread_fields/Main\$Holder;\.count
// dex if shrunk off: unread_fields/Main\$Holder;\.count
// dex if shrunk on: unread_fields/Main\$Holder;\.listener
package unread_fields;

import java.lang.ref.WeakReference;

class Main {
  static class Holder {
    int count;
    Object listener;
  }

  public static void main(String[] args) {
    for (Holder holder : new Holder[] {new Holder(), null}) {
      try {
        holder.count = args.length;
        Object listener = new StringBuilder("listener");
        holder.listener = listener;
        System.out.println(new WeakReference<>(listener).get());
      } catch (NullPointerException e) {
        System.out.println("null");
      }
    }
  }
}
