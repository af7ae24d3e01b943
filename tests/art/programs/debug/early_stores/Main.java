// Locals that are assigned outside their scopes, and never read.
// release: 8
package early_stores;

class Main {
  public static void main(String[] args) {
    Early.inlined();
    Early.leavesAndReturns(1);
    System.out.println(Early.unassigned(true) + Early.unassigned(false));
  }
}
