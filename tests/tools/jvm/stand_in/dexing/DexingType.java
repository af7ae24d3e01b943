package com.android.builder.dexing;

/** A class that loads without R8, by which the plug-in finds the jar of this package. */
public enum DexingType { NATIVE_MULTIDEX }
