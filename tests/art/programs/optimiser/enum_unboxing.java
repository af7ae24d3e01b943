// An enum that is only passed on, compared and asked for its contents becomes a number.
// layout: shrunk
// keep: -dontobfuscate
// keep: -keepclassmembers enum * { public static **[] values(); public static ** valueOf(java.lang.String); }
// variant: on | |
// variant: off | --disable-pass unbox-enums |
// no dex if shrunk on: Lenum_unboxing/Coin;\.PENNY
// dex if shrunk off: Lenum_unboxing/Coin;\.PENNY
// dex if shrunk: Lenum_unboxing/Boxed;\.ONE
package enum_unboxing;

enum Coin {
  PENNY(1, "copper", 0.5f, 1L << 40),
  DIME(10, null, -2f, 0),
  QUARTER(25, "nickel", 3f, -1);

  final int cents;
  final String metal;
  final float weight;
  final long minted;

  Coin(int cents, String metal, float weight, long minted) {
    this.cents = cents;
    this.metal = metal;
    this.weight = weight;
    this.minted = minted;
  }

  Coin next() {
    System.out.println("after " + this + " of " + metal);
    return this == QUARTER ? null : values()[ordinal() + 1];
  }
}

enum Boxed {
  ONE,
  TWO
}

interface Purse {
  int take(Coin coin);

  int take(int count);
}

class Main implements Purse {
  static Coin last;
  Coin[] held = new Coin[2];

  @Override
  public int take(Coin coin) {
    held[0] = last = coin;
    switch (coin) {
      case DIME:
        return -coin.cents;
      case QUARTER:
        return coin.name().length();
      default:
        return coin.ordinal();
    }
  }

  @Override
  public int take(int count) {
    return held[count] == null ? 100 : held[count].cents;
  }

  public static void main(String[] args) {
    Purse purse = new Main();
    System.out.println("at first " + last + " " + purse.take(args.length));
    for (Coin coin = Coin.PENNY; coin != null; coin = coin.next()) {
      System.out.println(purse.take(coin) + " " + purse.take(0) + " " + purse.take(1));
      System.out.println(coin.weight + " " + coin.minted + " " + (coin == last));
    }
    Coin none = args.length == 0 ? null : Coin.DIME;
    for (int i = 0; i < 4; i++) {
      try {
        System.out.println(
            i == 0 ? none.name() : i == 1 ? "" + none.cents : i == 2 ? "" + none.next() : "" + purse.take(none));
      } catch (NullPointerException e) {
        System.out.println("null " + i);
      }
    }
    Object object = args.length == 0 ? Boxed.ONE : Boxed.TWO;
    System.out.println(object);
  }
}
