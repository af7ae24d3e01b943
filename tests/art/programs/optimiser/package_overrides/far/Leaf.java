package package_overrides.far;

public class Leaf extends package_overrides.near.Middle {}
