import com.intellij.openapi.editor.Document;
import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiElement;
import com.intellij.psi.PsiFile;
import com.intellij.psi.util.PsiTreeUtil;
import java.io.File;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.*;
import org.jetbrains.kotlin.cli.common.config.ContentRootsKt;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.descriptors.*;
import org.jetbrains.kotlin.descriptors.impl.TypeAliasConstructorDescriptor;
import org.jetbrains.kotlin.diagnostics.Severity;
import org.jetbrains.kotlin.lexer.KtTokens;
import org.jetbrains.kotlin.psi.*;
import org.jetbrains.kotlin.resolve.*;
import org.jetbrains.kotlin.resolve.calls.model.*;

/**
 * Writes the places of a source tree and the calls between them as the Kotlin compiler sees them, for
 * bench/kotlin/score.ts. It asks the K1 front end, whose results are open to other programs.
 *
 * <p>Usage: java -cp COMPILER KotlinCalls.java SOURCES OUTPUT [CLASSPATH]. Without a class path it only parses.
 *
 * <p>Rows are {@code place, id, file, line, name, isFunction}, {@code call, from, to, line, runsCode} and
 * {@code unresolved, count}. A class's primary constructor, supertype calls and init blocks share one id, and so do
 * an expect declaration and its actual.
 */
class KotlinCalls {
    static final Map<PsiFile, Document> documents = new HashMap<>();
    static Path root;
    static PrintWriter output;

    public static void main(String[] arguments) throws Exception {
        root = Path.of(arguments[0]).toRealPath();
        output = new PrintWriter(arguments[1], StandardCharsets.UTF_8);
        var environment = environment(arguments.length > 2 ? arguments[2] : "");
        List<KtFile> files = environment.getSourceFiles().stream().filter(file -> !file.isScript()).toList();
        for (KtFile file : files) {
            for (KtDeclaration declaration : PsiTreeUtil.findChildrenOfType(file, KtDeclaration.class)) {
                if (nameOf(declaration) == null) continue;
                row("place", idOf(declaration), fileOf(declaration), lineOf(declaration), nameOf(declaration), declaration instanceof KtNamedFunction);
            }
        }
        if (arguments.length > 2) {
            var project = environment.getProject();
            writeCalls(TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(project, files, new NoScopeRecordCliBindingTrace(project),
                    environment.getConfiguration(), environment::createPackagePartProvider).getBindingContext());
        }
        output.close();
        System.exit(0);
    }

    static KotlinCoreEnvironment environment(String classpath) {
        var configuration = new CompilerConfiguration();
        configuration.put(CommonConfigurationKeys.MODULE_NAME, "main");
        configuration.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
        configuration.put(CommonConfigurationKeys.LANGUAGE_VERSION_SETTINGS, new LanguageVersionSettingsImpl(
                LanguageVersion.KOTLIN_1_9, ApiVersion.LATEST_STABLE, Map.of(),
                Map.of(LanguageFeature.MultiPlatformProjects, LanguageFeature.State.ENABLED)));
        configuration.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
        ContentRootsKt.addKotlinSourceRoot(configuration, root.toString(), false, null);
        for (String jar : classpath.split(File.pathSeparator)) {
            if (!jar.isEmpty()) JvmContentRootsKt.addJvmClasspathRoot(configuration, new File(jar));
        }
        return KotlinCoreEnvironment.createForProduction(Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES);
    }

    static void writeCalls(BindingContext context) {
        context.getSliceContents(BindingContext.RESOLVED_CALL).forEach((call, resolved) -> write(call.getCallElement(), resolved));
        for (var slice : List.of(BindingContext.LOOP_RANGE_ITERATOR_RESOLVED_CALL, BindingContext.LOOP_RANGE_HAS_NEXT_RESOLVED_CALL,
                BindingContext.LOOP_RANGE_NEXT_RESOLVED_CALL, BindingContext.INDEXED_LVALUE_GET, BindingContext.INDEXED_LVALUE_SET)) {
            context.getSliceContents(slice).forEach(KotlinCalls::write);
        }
        context.getSliceContents(BindingContext.COMPONENT_RESOLVED_CALL).forEach(KotlinCalls::write);
        context.getSliceContents(BindingContext.DELEGATED_PROPERTY_RESOLVED_CALL).forEach((accessor, resolved) ->
                write(DescriptorToSourceUtils.descriptorToDeclaration(accessor.getCorrespondingVariable()), resolved));
        row("unresolved", context.getDiagnostics().all().stream()
                .filter(each -> each.getSeverity() == Severity.ERROR && each.getFactory().getName().startsWith("UNRESOLVED")).count());
    }

    static void write(PsiElement use, ResolvedCall<?> resolved) {
        if (use == null || !use.isPhysical() || PsiTreeUtil.getParentOfType(use, KtAnnotationEntry.class, false) != null) return;
        KtDeclaration caller = callerOf(use);
        if (caller == null) return;
        write(caller, use, resolved.getResultingDescriptor());
        if (resolved instanceof VariableAsFunctionResolvedCall invoked) write(caller, use, invoked.getVariableCall().getResultingDescriptor());
    }

    static void write(KtDeclaration caller, PsiElement use, CallableDescriptor target) {
        KtDeclaration callee = declarationOf(target);
        if (callee != null && nameOf(callee) != null) row("call", idOf(caller), idOf(callee), lineOf(use), runsCode(callee, use));
    }

    static KtDeclaration declarationOf(CallableDescriptor target) {
        if (target instanceof TypeAliasConstructorDescriptor alias) return declarationOf(alias.getUnderlyingConstructorDescriptor());
        if (target instanceof ImportedFromObjectCallableDescriptor<?> imported) return declarationOf(imported.getCallableFromObject());
        if (!(target.getOriginal() instanceof CallableMemberDescriptor member)) {
            return null;
        } else if (member.getKind() != CallableMemberDescriptor.Kind.DECLARATION) {
            return member.getOverriddenDescriptors().stream().map(KotlinCalls::declarationOf).filter(Objects::nonNull).findFirst().orElse(null);
        }
        PsiElement source = DescriptorToSourceUtils.getSourceFromDescriptor(member);
        // The compiler gives a class as the source of its implicit constructor, and also of a SAM constructor or values().
        if (source instanceof KtClassOrObject && !(member instanceof ConstructorDescriptor)) return null;
        return source instanceof KtDeclaration declaration ? declaration : null;
    }

    /** A call need not be found if it reaches no written code: an implicit constructor, or a property that is only a field. */
    static boolean runsCode(KtDeclaration callee, PsiElement use) {
        if (callee instanceof KtClassOrObject type) return !type.getAnonymousInitializers().isEmpty();
        if (!(callee instanceof KtProperty property)) return true;
        PsiElement whole = use.getParent() instanceof KtQualifiedExpression outer && outer.getSelectorExpression() == use ? outer : use;
        boolean isWrite = whole.getParent() instanceof KtBinaryExpression assignment
                && assignment.getOperationToken() == KtTokens.EQ && assignment.getLeft() == whole;
        KtPropertyAccessor accessor = isWrite ? property.getSetter() : property.getGetter();
        return property.hasDelegate() || accessor != null && accessor.hasBody();
    }

    static KtDeclaration callerOf(PsiElement use) {
        for (PsiElement around = use; around != null; around = around.getParent()) {
            boolean isLiteral = around instanceof KtObjectDeclaration object && object.isObjectLiteral();
            if (around instanceof KtDeclaration declaration && !isLiteral && nameOf(declaration) != null) return declaration;
        }
        return null;
    }

    /** Null for what is no place. */
    static String nameOf(KtDeclaration declaration) {
        if (declaration instanceof KtNamedFunction || declaration instanceof KtEnumEntry) return declaration.getName();
        if (declaration instanceof KtProperty property) return property.isLocal() ? null : property.getName();
        return declaration instanceof KtConstructor || declaration instanceof KtClassInitializer || declaration instanceof KtClassOrObject ? "<init>" : null;
    }

    static String idOf(KtDeclaration declaration) {
        if (declaration instanceof KtPrimaryConstructor constructor) return idOf(constructor.getContainingClassOrObject());
        if (declaration instanceof KtClassInitializer block) return idOf(block.getContainingDeclaration());
        if (isMultiplatform(declaration) && declaration instanceof KtNamedDeclaration named && named.getFqName() != null) {
            if (!(named instanceof KtCallableDeclaration callable)) return named.getFqName() + ".<init>";
            return named.getFqName() + callable.getValueParameters().stream().map(KtParameter::getName).toList().toString();
        }
        return fileOf(declaration) + ":" + lineOf(declaration) + ":" + nameOf(declaration);
    }

    static boolean isMultiplatform(KtDeclaration declaration) {
        for (KtDeclaration around = declaration; around != null; around = PsiTreeUtil.getParentOfType(around, KtClassOrObject.class)) {
            if (around.hasModifier(KtTokens.EXPECT_KEYWORD)) return true;
        }
        return declaration.hasModifier(KtTokens.ACTUAL_KEYWORD);
    }

    static String fileOf(PsiElement element) {
        return root.relativize(Path.of(element.getContainingFile().getVirtualFile().getPath())).toString().replace('\\', '/');
    }

    /** For a declaration, the line of its name. */
    static int lineOf(PsiElement element) {
        Document text = documents.computeIfAbsent(element.getContainingFile(), file -> file.getViewProvider().getDocument());
        return text.getLineNumber(element.getTextOffset()) + 1;
    }

    static void row(Object... cells) {
        output.println(String.join("\t", Arrays.stream(cells).map(String::valueOf).toList()));
    }
}
