import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.jacoco.cli.internal.asm.Opcodes.*;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.HashSet;
import java.util.Set;
import org.jacoco.agent.rt.RT;
import org.jacoco.cli.internal.asm.AnnotationVisitor;
import org.jacoco.cli.internal.asm.ClassReader;
import org.jacoco.cli.internal.asm.ClassVisitor;
import org.jacoco.cli.internal.asm.ClassWriter;
import org.jacoco.cli.internal.asm.MethodVisitor;

/**
 * An agent that cuts JaCoCo's recording into one session for each test, whatever the framework, by having test
 * methods report to it. With the option "steps" it also cuts after each assertion that holds. Without it, it cuts out
 * the initializers of classes, which would else seem to belong to the one test that came first.
 */
public final class TestMarks implements ClassFileTransformer {
  static final String STEP = "step", INITIALIZER = "initializer", THREW = "threw", PASSED = "passed ";

  private static final Set<String> assertionsSeen = new HashSet<>();
  private static boolean marksSteps, isInTest;
  private static int initializers;

  public static void premain(String option, Instrumentation instrumentation) {
    marksSteps = "steps".equals(option);
    instrumentation.addTransformer(new TestMarks());
  }

  public static synchronized void begins(String test) throws IOException {
    if (isInTest) endSession(THREW);
    isInTest = true;
    initializers = 0;
    // JaCoCo writes the last session as the JVM exits, under the name that it has then.
    RT.getAgent().setSessionId(THREW);
  }

  /** An assertion in a loop cuts only once, which bounds the number of sessions. */
  public static synchronized void holds(String assertion) throws IOException {
    if (assertionsSeen.add(assertion)) endSession(STEP);
  }

  public static synchronized void initializes(String type) throws IOException {
    if (initializers++ == 0) endSession(STEP);
  }

  public static synchronized void isInitialized(String type) throws IOException {
    if (initializers > 0 && --initializers == 0) endSession(INITIALIZER);
  }

  public static synchronized void returns(String test) throws IOException {
    isInTest = false;
    endSession(PASSED + test);
  }

  private static void endSession(String name) throws IOException {
    RT.getAgent().setSessionId(name);
    RT.getAgent().dump(true);
    RT.getAgent().setSessionId(isInTest ? THREW : STEP);
  }

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
    // JaCoCo comes first, and has left its mark on the workspace's own classes.
    if (!seesMarks(loader) || !new String(bytes, ISO_8859_1).contains("$jacoco")) return null;
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, 0);
    boolean hasSuperclass = !"java/lang/Object".equals(reader.getSuperName());
    reader.accept(new ClassVisitor(ASM9, writer) {
      @Override
      public MethodVisitor visitMethod(int access, String method, String type, String generic, String[] thrown) {
        boolean isJUnit3 = hasSuperclass && (access & ACC_PUBLIC) != 0 && method.startsWith("test") && type.equals("()V");
        return new Marker(super.visitMethod(access, method, type, generic, thrown), name + "#" + method, isJUnit3);
      }
    }, 0);
    return writer.toByteArray();
  }

  private static boolean seesMarks(ClassLoader loader) {
    for (; loader != null; loader = loader.getParent()) {
      if (loader == TestMarks.class.getClassLoader()) return true;
    }
    return false;
  }

  private static final class Marker extends MethodVisitor {
    private final String test;
    private final boolean isInitializer;
    private boolean isTest, hasFluentAssertion;
    private int assertions;

    Marker(MethodVisitor writer, String test, boolean isTest) {
      super(ASM9, writer);
      this.test = test;
      this.isTest = isTest;
      isInitializer = !marksSteps && test.endsWith("#<clinit>");
    }

    @Override
    public AnnotationVisitor visitAnnotation(String type, boolean isVisible) {
      isTest |= type.endsWith("Test;") || type.endsWith("/TestTemplate;");
      return super.visitAnnotation(type, isVisible);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      if (isTest) mark("begins", test);
      if (isInitializer) mark("initializes", test);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
      super.visitMethodInsn(opcode, owner, name, type, isInterface);
      hasFluentAssertion = owner.contains("Assert");
      if (name.startsWith("assert") && type.endsWith(")V")) markAssertion();
    }

    @Override
    public void visitInsn(int opcode) {
      if (isTest && opcode >= IRETURN && opcode <= RETURN) mark("returns", test);
      if (isInitializer && opcode == RETURN) mark("isInitialized", test);
      super.visitInsn(opcode);
      // A chain such as assertThat(x).isEqualTo(y) has held once its result is dropped.
      if (opcode == POP && hasFluentAssertion) markAssertion();
    }

    @Override
    public void visitMaxs(int stack, int locals) {
      super.visitMaxs(stack + 1, locals);
    }

    private void markAssertion() {
      hasFluentAssertion = false;
      if (isTest && marksSteps) mark("holds", test + " " + assertions++);
    }

    private void mark(String event, String argument) {
      super.visitLdcInsn(argument);
      super.visitMethodInsn(INVOKESTATIC, "TestMarks", event, "(Ljava/lang/String;)V", false);
    }
  }
}
