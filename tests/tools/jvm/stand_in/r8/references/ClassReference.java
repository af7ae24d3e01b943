package com.android.tools.r8.references;

public record ClassReference(String binaryName) {}
