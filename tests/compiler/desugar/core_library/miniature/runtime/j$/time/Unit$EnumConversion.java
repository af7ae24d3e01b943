package j$.time;

public final class Unit$EnumConversion {
  private Unit$EnumConversion() {}

  public static phone.time.Unit convert(Unit unit) {
    return unit == null ? null : phone.time.Unit.values()[unit.ordinal()];
  }

  public static Unit convert(phone.time.Unit unit) {
    return unit == null ? null : Unit.values()[unit.ordinal()];
  }
}
