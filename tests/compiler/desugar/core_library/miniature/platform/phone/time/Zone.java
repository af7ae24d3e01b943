package phone.time;

/** The configuration has no conversion for it. */
public final class Zone {}
