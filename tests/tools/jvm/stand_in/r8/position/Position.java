package com.android.tools.r8.position;

public interface Position {
  Position UNKNOWN = new Position() {};
}
