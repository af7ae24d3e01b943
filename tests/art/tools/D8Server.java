package dexlab.tools;

import com.android.tools.r8.CompilationFailedException;
import com.android.tools.r8.D8;
import com.android.tools.r8.D8Command;
import com.android.tools.r8.origin.Origin;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Scanner;

/**
 * Runs D8 for each line of tab-separated arguments, and answers with a line that holds the exit
 * status and the messages.
 */
public final class D8Server {
  public static void main(String[] args) {
    PrintStream answers = System.out;
    Scanner requests = new Scanner(System.in);
    while (requests.hasNextLine()) {
      ByteArrayOutputStream messages = new ByteArrayOutputStream();
      System.setOut(new PrintStream(messages, true));
      System.setErr(System.out);
      int status = 0;
      try {
        D8.run(D8Command.parse(requests.nextLine().split("\t"), Origin.root()).build());
      } catch (CompilationFailedException e) {
        status = 1;
      }
      answers.println(status + "\t" + messages.toString().replace('\n', '\t'));
    }
  }
}
