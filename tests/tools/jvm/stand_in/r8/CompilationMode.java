package com.android.tools.r8;

public enum CompilationMode { DEBUG, RELEASE }
