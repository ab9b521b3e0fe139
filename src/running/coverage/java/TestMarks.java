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
 * methods report to it. With the option "steps" it also cuts after each assertion that holds.
 */
public final class TestMarks implements ClassFileTransformer {
  static final String STEP = "step", THREW = "threw", PASSED = "passed ";

  private static final Set<String> assertionsSeen = new HashSet<>();
  private static boolean marksSteps, isInTest;

  public static void premain(String option, Instrumentation instrumentation) {
    marksSteps = "steps".equals(option);
    instrumentation.addTransformer(new TestMarks());
  }

  public static synchronized void begins(String test) throws IOException {
    if (isInTest) endSession(THREW);
    isInTest = true;
    // JaCoCo writes the last session as the JVM exits, under the name that it has then.
    RT.getAgent().setSessionId(THREW);
  }

  /** An assertion in a loop cuts only once, which bounds the number of sessions. */
  public static synchronized void holds(String assertion) throws IOException {
    if (!assertionsSeen.add(assertion)) return;
    endSession(STEP);
    RT.getAgent().setSessionId(THREW);
  }

  public static synchronized void returns(String test) throws IOException {
    isInTest = false;
    endSession(PASSED + test);
    RT.getAgent().setSessionId("between tests");
  }

  private static void endSession(String name) throws IOException {
    RT.getAgent().setSessionId(name);
    RT.getAgent().dump(true);
  }

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
    // A build compiles tests to a folder, and a jar is a library. The JVM ignores what a transformer throws.
    if (loader == null || !domain.getCodeSource().getLocation().getPath().endsWith("/") || !seesMarks(loader)) {
      return null;
    }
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
    private boolean isTest, hasFluentAssertion;
    private int assertions;

    Marker(MethodVisitor writer, String test, boolean isTest) {
      super(ASM9, writer);
      this.test = test;
      this.isTest = isTest;
    }

    @Override
    public AnnotationVisitor visitAnnotation(String type, boolean isVisible) {
      isTest |= type.endsWith("Test;") || type.endsWith("/TestTemplate;");
      return super.visitAnnotation(type, isVisible);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      mark("begins", test);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
      super.visitMethodInsn(opcode, owner, name, type, isInterface);
      hasFluentAssertion = owner.contains("Assert");
      if (name.startsWith("assert") && type.endsWith(")V")) markAssertion();
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode >= IRETURN && opcode <= RETURN) mark("returns", test);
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
      if (marksSteps) mark("holds", test + " " + assertions++);
    }

    private void mark(String event, String argument) {
      if (!isTest) return;
      super.visitLdcInsn(argument);
      super.visitMethodInsn(INVOKESTATIC, "TestMarks", event, "(Ljava/lang/String;)V", false);
    }
  }
}
