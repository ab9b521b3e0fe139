import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jacoco.cli.internal.asm.ClassReader;
import org.jacoco.cli.internal.asm.ClassVisitor;
import org.jacoco.cli.internal.asm.ClassWriter;
import org.jacoco.cli.internal.asm.Opcodes;

/** Where the lines of a class were written. Kotlin gives inlined code new numbers, and maps them as JSR 45 says. */
final class SourceMap {
  private static final Pattern FILE = Pattern.compile("(?m)^\\+ (\\d+) (.+)\\n(.+)");
  private static final Pattern LINES = Pattern.compile("(?m)^(\\d+)#(\\d+)(?:,(\\d+))?:(\\d+)$");

  /** The class without its map, since JaCoCo leaves inlined code out of the methods of one that has it. */
  final byte[] plainClass;
  private final Map<Integer, String> mapped = new HashMap<>();
  private String source;

  SourceMap(byte[] bytes) {
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new ClassVisitor(Opcodes.ASM9, writer) {
      @Override
      public void visitSource(String file, String map) {
        source = beside(reader.getClassName(), file);
        if (map != null) readStratum(map.split("\\*S KotlinDebug")[0]);
        super.visitSource(file, null);
      }
    }, 0);
    plainClass = writer.toByteArray();
  }

  /** The package as a path with the file's name, a tab, and the line in that file. */
  String placeOf(int line) {
    return mapped.getOrDefault(line, source + "\t" + line);
  }

  private void readStratum(String stratum) {
    Map<String, String> sources = new HashMap<>();
    for (Matcher file = FILE.matcher(stratum); file.find(); ) {
      sources.put(file.group(1), beside(file.group(3), file.group(2)));
    }
    for (Matcher range = LINES.matcher(stratum); range.find(); ) {
      int written = Integer.parseInt(range.group(1)), compiled = Integer.parseInt(range.group(4));
      int count = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
      for (int at = 0; at < count; at++) mapped.put(compiled + at, sources.get(range.group(2)) + "\t" + (written + at));
    }
  }

  private static String beside(String className, String file) {
    return className.substring(0, className.lastIndexOf('/') + 1) + file;
  }
}
