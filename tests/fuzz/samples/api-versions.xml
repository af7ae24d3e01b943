<?xml version="1.0" encoding="utf-8"?>
<api version="4" min="1">
  <sdk id="30" shortname="R-ext" name="R Extensions"/>
  <class name="java/lang/Object" since="1">
    <method name="toString()Ljava/lang/String;"/>
  </class>
  <class name="a/Base" since="21" module="framework-a" sdks="30:2,0:21">
    <extends name="java/lang/Object"/>
    <method name="&lt;init>(J[I)V" since="36.1"/>
    <field name="SIZE" deprecated="23" removed="26"/>
  </class>
  <class name="a/View" since="1">
    <extends name="java/lang/Object" removed="21"/>
    <extends name="a/Base" since="21"/>
    <implements name="a/Missing" since="24"/>
    <method name="draw()V" since="23"/>
  </class>
</api>
