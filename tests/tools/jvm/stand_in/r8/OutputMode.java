package com.android.tools.r8;

public enum OutputMode { DexIndexed, DexFilePerClassFile }
