import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import javax.lang.model.element.*;
import javax.tools.*;

/**
 * Writes the calls within a source tree as javac attributes them, for bench/graph/score.ts.
 *
 * <p>Usage: java JavacCalls.java SOURCES OUTPUT [JAVAC_OPTION...]
 *
 * <p>A place is written as {@code file:lastLine:name}. The first line of the output is the number of compile errors;
 * each other line is a caller, a callee and the line of the call.
 */
class JavacCalls extends TreePathScanner<Void, String> {
    record Call(String caller, Element callee, long line) {}

    final Path root;
    final Trees trees;
    final Map<Element, String> places = new HashMap<>();
    final List<Call> calls = new ArrayList<>();

    JavacCalls(Path root, Trees trees) {
        this.root = root;
        this.trees = trees;
    }

    public static void main(String[] arguments) throws Exception {
        Path root = Path.of(arguments[0]).toAbsolutePath();
        List<String> options = new ArrayList<>(List.of(arguments).subList(2, arguments.length));
        options.addAll(List.of("-proc:none", "-nowarn", "-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW"));
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        List<Path> sources;
        try (var walk = Files.walk(root)) {
            sources = walk.filter(path -> path.toString().endsWith(".java") && !path.endsWith("module-info.java")).toList();
        }
        var task = (JavacTask) compiler.getTask(null, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(sources));
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();
        JavacCalls scanner = new JavacCalls(root, Trees.instance(task));
        for (CompilationUnitTree unit : units) scanner.scan(unit, null);

        var errors = diagnostics.getDiagnostics().stream().filter(each -> each.getKind() == Diagnostic.Kind.ERROR).toList();
        errors.stream().limit(3).forEach(System.err::println);
        try (var output = new PrintWriter(arguments[1], StandardCharsets.UTF_8)) {
            output.println(errors.size());
            for (Call call : scanner.calls) {
                String callee = scanner.places.get(call.callee());
                if (callee != null) output.println(call.caller() + "\t" + callee + "\t" + call.line());
            }
        }
    }

    @Override
    public Void visitClass(ClassTree type, String caller) {
        boolean isAnonymous = type.getSimpleName().isEmpty();
        for (Tree member : type.getMembers()) {
            TreePath path = new TreePath(getCurrentPath(), member);
            if (member instanceof MethodTree method) {
                if (endOf(member) >= 0) {
                    places.put(trees.getElement(path), place(member, method.getName()));
                    scan(member, place(member, method.getName()));
                } else if (isAnonymous) {
                    // The generated constructor hands the arguments of the `new` expression to the superclass.
                    scan(member, caller);
                }
            } else if (member instanceof VariableTree field) {
                boolean isBareConstant = trees.getElement(path).getKind() == ElementKind.ENUM_CONSTANT
                        && ((NewClassTree) field.getInitializer()).getArguments().isEmpty();
                scan(member, isBareConstant ? null : place(member, field.getName()));
            } else if (member instanceof BlockTree block) {
                scan(member, place(member, block.isStatic() ? "<clinit>" : "<init>"));
            } else {
                scan(member, null);
            }
        }
        return null;
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, String caller) {
        add(caller, call.getMethodSelect(), endOf(call.getMethodSelect()));
        return super.visitMethodInvocation(call, caller);
    }

    @Override
    public Void visitNewClass(NewClassTree creation, String caller) {
        add(caller, creation, endOf(creation.getIdentifier()));
        return super.visitNewClass(creation, caller);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree reference, String caller) {
        add(caller, reference, endOf(reference));
        return super.visitMemberReference(reference, caller);
    }

    void add(String caller, Tree use, long offset) {
        Element callee = trees.getElement(new TreePath(getCurrentPath(), use));
        if (caller != null && callee != null) calls.add(new Call(caller, callee.getKind() == ElementKind.METHOD ? declared(callee) : callee, lineAt(offset)));
    }

    /** For some inherited methods javac makes a copy with another return type, which stands for the declared one. */
    Element declared(Element method) {
        if (places.containsKey(method)) return method;
        List<? extends Element> siblings = method.getEnclosingElement().getEnclosedElements();
        if (siblings.contains(method)) return method;
        return siblings.stream().filter(other -> other.toString().equals(method.toString())).map(Element.class::cast).findFirst().orElse(method);
    }

    String place(Tree declaration, CharSequence name) {
        Path file = Path.of(getCurrentPath().getCompilationUnit().getSourceFile().toUri());
        return root.relativize(file).toString().replace('\\', '/') + ":" + lineAt(endOf(declaration) - 1) + ":" + name;
    }

    /** Generated code has no end. */
    long endOf(Tree tree) {
        return trees.getSourcePositions().getEndPosition(getCurrentPath().getCompilationUnit(), tree);
    }

    long lineAt(long offset) {
        return offset < 0 ? 0 : getCurrentPath().getCompilationUnit().getLineMap().getLineNumber(offset);
    }
}
