package desugared_before;

record Own(int value) {
  public static void main(String[] args) {
    System.out.println(new Own(1).equals(new Own(1)));
  }
}
