import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jacoco.cli.internal.core.data.ExecutionData;
import org.jacoco.cli.internal.core.data.ExecutionDataReader;

/** Says of each of JaCoCo's probes which of the sessions that TestMarks cut have hit it. */
final class Sessions {
  static final class Probe {
    boolean isInLastStep, isInOtherStep;
    final BitSet passingTests = new BitSet();

    boolean isInFailingRun() {
      return isInLastStep || isInOtherStep;
    }

    /** Equal for probes that no session tells apart. */
    List<Object> sessions() {
      return Arrays.asList(isInLastStep, isInOtherStep, passingTests);
    }
  }

  static final class ProbedClass {
    final String name;
    final Probe[] probes;

    ProbedClass(ExecutionData data) {
      name = data.getName();
      probes = new Probe[data.getProbes().length];
      for (int id = 0; id < probes.length; id++) probes[id] = new Probe();
    }
  }

  /** By JaCoCo's id, the classes that the failing run reached. */
  final Map<Long, ProbedClass> classes = new HashMap<>();
  int passingTests;

  /** The runs of a parameterized test that pass count as passing tests too. */
  void readFailing(File file) throws IOException {
    List<Probe> ofTest = new ArrayList<>();
    boolean hasThrown = false;
    List<Map.Entry<String, List<ExecutionData>>> sessions = read(file);
    // Maven's own JVM is recorded too, and may hold another version of the workspace's classes.
    if (sessions.stream().anyMatch(session -> isMarked(session.getKey()))) {
      sessions.removeIf(session -> !isMarked(session.getKey()));
    }
    for (Map.Entry<String, List<ExecutionData>> session : sessions) {
      boolean isLastStep = !hasThrown && session.getKey().equals(TestMarks.THREW);
      hasThrown |= isLastStep;
      for (ExecutionData data : session.getValue()) classes.computeIfAbsent(data.getId(), id -> new ProbedClass(data));
      for (Probe probe : probesOf(session.getValue())) {
        probe.isInLastStep |= isLastStep;
        probe.isInOtherStep |= !isLastStep;
        ofTest.add(probe);
      }
      if (session.getKey().startsWith(TestMarks.PASSED)) addPassing(ofTest);
      if (!session.getKey().equals(TestMarks.STEP)) ofTest.clear();
    }
    if (hasThrown) return;
    // The test failed before it began or after it returned, so all that ran is its last step.
    passingTests = 0;
    for (ProbedClass probed : classes.values()) {
      for (Probe probe : probed.probes) {
        probe.isInLastStep = probe.isInOtherStep;
        probe.isInOtherStep = false;
        probe.passingTests.clear();
      }
    }
  }

  /** A test may return and still fail, as when it expects an exception. `failed` names those. */
  void readPassing(File file, Set<String> failed) throws IOException {
    List<Probe> ofTest = new ArrayList<>(), ofAll = new ArrayList<>();
    for (Map.Entry<String, List<ExecutionData>> session : read(file)) {
      String name = session.getKey().replace('/', '.');
      boolean isInitializer = name.equals(TestMarks.INITIALIZER);
      (isInitializer ? ofAll : ofTest).addAll(probesOf(session.getValue()));
      if (isInitializer || name.equals(TestMarks.STEP)) continue;
      if (name.startsWith(TestMarks.PASSED) && !failed.contains(name.substring(TestMarks.PASSED.length()))) {
        addPassing(ofTest);
      }
      ofTest.clear();
    }
    // A class is initialized once, and then serves every test.
    for (Probe probe : ofAll) probe.passingTests.set(0, passingTests);
  }

  private static boolean isMarked(String name) {
    return name.equals(TestMarks.STEP) || name.equals(TestMarks.THREW) || name.startsWith(TestMarks.PASSED);
  }

  private void addPassing(List<Probe> probes) {
    for (Probe probe : probes) probe.passingTests.set(passingTests);
    passingTests++;
  }

  private List<Probe> probesOf(List<ExecutionData> session) {
    List<Probe> hit = new ArrayList<>();
    for (ExecutionData data : session) {
      ProbedClass probed = classes.get(data.getId());
      for (int id = 0; probed != null && id < probed.probes.length; id++) {
        if (data.getProbes()[id]) hit.add(probed.probes[id]);
      }
    }
    return hit;
  }

  private static List<Map.Entry<String, List<ExecutionData>>> read(File file) throws IOException {
    List<Map.Entry<String, List<ExecutionData>>> sessions = new ArrayList<>();
    if (!file.exists()) return sessions;
    try (InputStream input = new BufferedInputStream(new FileInputStream(file))) {
      ExecutionDataReader reader = new ExecutionDataReader(input);
      reader.setSessionInfoVisitor(info -> sessions.add(new HashMap.SimpleEntry<>(info.getId(), new ArrayList<>())));
      reader.setExecutionDataVisitor(data -> sessions.get(sessions.size() - 1).getValue().add(data));
      reader.read();
    } catch (EOFException cutShort) {
      // The time limit ended the JVM as it wrote. The sessions before that one are whole.
      if (!sessions.isEmpty()) sessions.remove(sessions.size() - 1);
    }
    return sessions;
  }
}
