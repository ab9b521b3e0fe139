import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jacoco.cli.internal.asm.ClassReader;
import org.jacoco.cli.internal.core.analysis.Analyzer;
import org.jacoco.cli.internal.core.analysis.IMethodCoverage;
import org.jacoco.cli.internal.core.data.ExecutionData;
import org.jacoco.cli.internal.core.data.ExecutionDataStore;
import org.jacoco.cli.internal.core.internal.data.CRC64;
import org.jacoco.cli.internal.core.internal.flow.ClassProbesAdapter;
import org.jacoco.cli.internal.core.internal.flow.ClassProbesVisitor;
import org.jacoco.cli.internal.core.internal.flow.MethodProbesVisitor;

/**
 * Reads a folder of recordings and writes lines.tsv there: the number of passing tests, then a row for each line that
 * the failing run reached. jacoco.ts names the columns.
 */
public final class ReachedLines {
  /** By source and line number, the probes that show that the line ran. */
  private static final Map<String, List<Sessions.Probe>> probesOfLines = new TreeMap<>();

  public static void main(String[] arguments) throws IOException {
    File folder = new File(arguments[0]);
    Sessions sessions = new Sessions();
    sessions.readFailing(new File(folder, "failing.exec"));
    List<String> failed = Files.readAllLines(new File(folder, "failed.txt").toPath(), UTF_8);
    sessions.readPassing(new File(folder, "passing.exec"), new HashSet<>(failed));
    for (Map.Entry<Long, Sessions.ProbedClass> entry : sessions.classes.entrySet()) {
      File dump = new File(folder, String.format("classes/%s.%016x.class", entry.getValue().name, entry.getKey()));
      if (dump.exists()) placeProbes(entry.getValue(), new SourceMap(Files.readAllBytes(dump.toPath())));
    }
    List<String> rows = new ArrayList<>();
    rows.add(String.valueOf(sessions.passingTests));
    probesOfLines.forEach((line, probes) -> {
      if (probes.stream().anyMatch(Sessions.Probe::isInFailingRun)) rows.add(line + "\t" + columnsOf(probes));
    });
    Files.write(new File(folder, "lines.tsv").toPath(), rows, UTF_8);
  }

  private static String columnsOf(List<Sessions.Probe> probes) {
    BitSet passing = new BitSet();
    int sameWay = Integer.MAX_VALUE, step = 0;
    for (Sessions.Probe probe : probes) {
      passing.or(probe.passingTests);
      if (probe.isInFailingRun()) sameWay = Math.min(sameWay, probe.passingTests.cardinality());
      if (probe.isInLastStep) step = Math.max(step, probe.isInOtherStep ? 1 : 2);
    }
    return passing.cardinality() + "\t" + sameWay + "\t" + step;
  }

  /**
   * JaCoCo tells only which lines a set of probes covers. Methods do not share probes, and probes that the same
   * sessions hit need not be told apart, so each analysis places one such group of every method.
   */
  private static void placeProbes(Sessions.ProbedClass probed, SourceMap map) throws IOException {
    byte[] bytes = map.plainClass;
    long classId = CRC64.classId(bytes);
    Map<String, List<List<Integer>>> groupsOfMethods = new HashMap<>();
    probeIdsOfMethods(bytes).forEach((method, ids) -> {
      if (ids.stream().noneMatch(id -> probed.probes[id].isInFailingRun())) return;
      groupsOfMethods.put(method, new ArrayList<>(ids.stream().collect(groupingBy(id -> probed.probes[id].sessions())).values()));
    });
    for (int turn = 0; !groupsOfMethods.isEmpty(); turn++) {
      final int nth = turn;
      boolean[] hits = new boolean[probed.probes.length];
      for (List<List<Integer>> groups : groupsOfMethods.values()) groups.get(nth).forEach(id -> hits[id] = true);
      ExecutionDataStore store = new ExecutionDataStore();
      store.put(new ExecutionData(classId, probed.name, hits));
      new Analyzer(store, coverage -> {
        for (IMethodCoverage method : coverage.getMethods()) {
          List<List<Integer>> groups = groupsOfMethods.get(method.getName() + method.getDesc());
          if (groups != null) addLines(map, method, probed.probes[groups.get(nth).get(0)]);
        }
      }).analyzeClass(bytes, probed.name);
      groupsOfMethods.values().removeIf(groups -> groups.size() == nth + 1);
    }
  }

  private static void addLines(SourceMap map, IMethodCoverage method, Sessions.Probe probe) {
    for (int line = method.getFirstLine(); line > 0 && line <= method.getLastLine(); line++) {
      if (method.getLine(line).getInstructionCounter().getCoveredCount() == 0) continue;
      probesOfLines.computeIfAbsent(map.placeOf(line), key -> new ArrayList<>()).add(probe);
    }
  }

  private static Map<String, List<Integer>> probeIdsOfMethods(byte[] bytes) {
    Map<String, List<Integer>> idsOfMethods = new HashMap<>();
    String[] current = new String[1];
    ClassProbesVisitor methods = new ClassProbesVisitor() {
      @Override
      public MethodProbesVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
        current[0] = name + type;
        return null;
      }

      @Override
      public void visitTotalProbeCount(int count) {}
    };
    new ClassReader(bytes).accept(new ClassProbesAdapter(methods, false) {
      @Override
      public int nextId() {
        int id = super.nextId();
        idsOfMethods.computeIfAbsent(current[0], key -> new ArrayList<>()).add(id);
        return id;
      }
    }, 0);
    return idsOfMethods;
  }
}
