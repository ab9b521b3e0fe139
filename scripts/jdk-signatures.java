import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.lang.reflect.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes the signatures of the running JDK's common modules in the shape of src/languages/jvm/declarations.ts.
 *
 * <p>Usage: java scripts/jdk-signatures.java src/languages/jvm/jdk.generated.json
 *
 * <p>Each top-level class is one string of JSON with single quotes, so that loading the table decodes no class.
 */
class JdkSignatures {
    static final List<String> MODULES = List.of(
            "java.base", "java.compiler", "java.logging", "java.management", "java.naming", "java.net.http",
            "java.sql", "java.xml");
    static final int[] MODIFIERS_BY_FLAG_BIT = {
        Modifier.PUBLIC, Modifier.PROTECTED, Modifier.PRIVATE, Modifier.STATIC, Modifier.ABSTRACT, Modifier.FINAL
    };
    static final int VARARGS = 64;
    static final int INTERFACE = 128;

    /** The visible classes, and the hidden ones that they inherit from. */
    static final Set<Class<?>> included = new HashSet<>();

    final String packageName;

    JdkSignatures(String packageName) {
        this.packageName = packageName;
    }

    public static void main(String[] arguments) throws Exception {
        for (String module : MODULES) includeModule(ModuleFinder.ofSystem().find(module).orElseThrow());
        String entries = included.stream()
                .filter(type -> type.getEnclosingClass() == null)
                .sorted(Comparator.comparing(Class::getName))
                .map(type -> "\"%s\":\"%s\"".formatted(type.getName(), new JdkSignatures(type.getPackageName()).of(type)))
                .collect(Collectors.joining(",\n"));
        Files.writeString(Path.of(arguments[0]), "{\n" + entries + "\n}\n");
    }

    static void includeModule(ModuleReference module) throws Exception {
        try (var reader = module.open()) {
            for (String file : reader.list().filter(name -> name.matches("[^$-]+\\.class")).toList()) {
                String name = file.replaceFirst("\\.class$", "").replace('/', '.');
                Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
                if (isVisible(type.getModifiers()) && type.getModule().isExported(type.getPackageName())) include(type);
            }
        }
    }

    static void include(Class<?> type) {
        if (type == null || !included.add(type)) return;
        include(type.getEnclosingClass());
        include(type.getSuperclass());
        for (Class<?> parent : type.getInterfaces()) include(parent);
        for (Class<?> member : type.getDeclaredClasses()) if (isVisible(member.getModifiers())) include(member);
    }

    static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    static int flags(int modifiers) {
        int flags = 0;
        for (int bit = 0; bit < MODIFIERS_BY_FLAG_BIT.length; bit++) {
            if ((modifiers & MODIFIERS_BY_FLAG_BIT[bit]) != 0) flags |= 1 << bit;
        }
        return flags;
    }

    String of(Class<?> type) {
        Stream<Type> supertypes = Stream.concat(
                Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()));
        Stream<Executable> methods = Stream.concat(
                Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()));
        return list(Stream.of(
                quoted(type.getSimpleName()),
                flags(type.getModifiers()) | (type.isInterface() ? INTERFACE : 0),
                typeParameters(type),
                list(supertypes.filter(parent -> parent != Object.class).map(this::syntax)),
                list(visible(Stream.of(type.getDeclaredFields())).map(this::of).sorted()),
                list(visible(methods).map(this::of).sorted()),
                list(Stream.of(type.getDeclaredClasses()).filter(included::contains).map(this::of).sorted())));
    }

    static <M extends Member> Stream<M> visible(Stream<M> members) {
        return members.filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic());
    }

    String of(Field field) {
        return list(Stream.of(quoted(field.getName()), flags(field.getModifiers()), syntax(field.getGenericType())));
    }

    String of(Executable executable) {
        List<Object> parts = new ArrayList<>(List.of(
                quoted(executable instanceof Method ? executable.getName() : "<init>"),
                flags(executable.getModifiers()) | (executable.isVarArgs() ? VARARGS : 0),
                list(Stream.of(executable.getGenericParameterTypes()).map(this::syntax)),
                syntax(executable instanceof Method method ? method.getGenericReturnType() : void.class)));
        if (executable.getTypeParameters().length > 0) parts.addAll(List.of("''", typeParameters(executable)));
        return list(parts.stream());
    }

    String typeParameters(GenericDeclaration declaration) {
        return list(Stream.of(declaration.getTypeParameters()).map(variable -> applied(
                variable.getName(), Stream.of(variable.getBounds()).filter(bound -> bound != Object.class))));
    }

    String syntax(Type type) {
        if (type instanceof Class<?> plain) {
            return plain.isArray() ? applied("[]", Stream.of(plain.getComponentType())) : quoted(name(plain));
        }
        if (type instanceof GenericArrayType array) return applied("[]", Stream.of(array.getGenericComponentType()));
        if (type instanceof ParameterizedType generic) {
            return applied(name((Class<?>) generic.getRawType()), Stream.of(generic.getActualTypeArguments()));
        }
        if (type instanceof WildcardType wildcard) {
            if (wildcard.getLowerBounds().length > 0) return applied("super", Stream.of(wildcard.getLowerBounds()));
            Type bound = wildcard.getUpperBounds()[0];
            return bound == Object.class ? "['?']" : applied("extends", Stream.of(bound));
        }
        return quoted(type.getTypeName());
    }

    /** Leaves out the packages that a source file would not need to import. */
    String name(Class<?> type) {
        String name = type.getCanonicalName();
        String home = type.getPackageName();
        boolean isImplied = !type.isPrimitive() && (home.equals(packageName) || home.equals("java.lang"));
        return isImplied ? name.substring(home.length() + 1) : name;
    }

    String applied(String head, Stream<Type> arguments) {
        return list(Stream.concat(Stream.of(quoted(head)), arguments.map(this::syntax)));
    }

    static String quoted(String text) {
        return "'" + text + "'";
    }

    static String list(Stream<?> items) {
        return items.map(String::valueOf).collect(Collectors.joining(",", "[", "]"));
    }
}
