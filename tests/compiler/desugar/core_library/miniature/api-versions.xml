<api version="2">
  <class name="java/lang/Object" since="1"/>
  <class name="phone/function/Rule" since="24">
    <method name="apply(I)I"/>
    <method name="applyToZero(Lphone/function/Rule;)I"/>
    <method name="applyTwice(I)I"/>
  </class>
  <class name="phone/os/Alarm" since="31">
    <extends name="java/lang/Object"/>
    <method name="ring(Lphone/os/Alarm$Listener;)Ljava/lang/String;"/>
  </class>
  <class name="phone/os/Alarm$Listener" since="31"/>
  <class name="phone/time/Span" since="31"/>
  <class name="phone/time/Ticker" since="31"/>
  <class name="phone/time/Unit" since="31"/>
  <class name="phone/util/Bag" since="1">
    <method name="age()Lphone/time/Span;" since="31"/>
    <method name="describe()Ljava/lang/String;" since="31"/>
    <method name="size()I"/>
  </class>
</api>
