package com.android.tools.r8;

public interface ClassFileResourceProvider {}
