import java.io.PrintStream;
import java.util.Scanner;
import javax.tools.ToolProvider;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.notification.Failure;

/** Stands in for builds that are too old to run today, at a small part of their cost. */
public final class Harness {
  /**
   * "compile" runs javac for each line of arguments on standard input, and answers with its exit code.
   * "test FILE CLASS[#METHOD]..." writes the name and the trace of each failure to FILE, each ended by a NUL.
   */
  public static void main(String[] words) throws Exception {
    if (words[0].equals("compile")) {
      for (Scanner lines = new Scanner(System.in); lines.hasNextLine(); ) {
        System.out.println(ToolProvider.getSystemJavaCompiler().run(null, null, null, lines.nextLine().split("\t")));
      }
      return;
    }
    try (PrintStream failures = new PrintStream(words[1], "UTF-8")) {
      for (int at = 2; at < words.length; at++) {
        String[] test = words[at].split("#");
        Class<?> type = Class.forName(test[0], false, Harness.class.getClassLoader());
        Request request = test.length > 1 ? Request.method(type, test[1]) : Request.aClass(type);
        for (Failure failure : new JUnitCore().run(request).getFailures()) {
          String name = failure.getDescription().getClassName() + "#" + failure.getDescription().getMethodName();
          failures.print(name + "\n" + failure.getTrace() + "\0");
        }
      }
    }
    System.exit(0);
  }
}
