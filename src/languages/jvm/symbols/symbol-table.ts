import { Flag, lastSegment, type CompilationUnit } from '../declarations';
import type { Declarations } from '../facts';
import { Dependencies, LazyTable } from '../dependencies';
import { jdkClass } from '../jdk';
import type { ClassType } from '../types/type';
import { ClassSymbol } from './class-symbol';
import { FileScope } from './file-scope';

export function qualify(packageName: string, simpleName: string): string {
  return packageName ? `${packageName}.${simpleName}` : simpleName;
}

export type FileScopeClass = new (...parameters: ConstructorParameters<typeof FileScope>) => FileScope;

/** Finds top-level classes, in the project and then in the JDK. It serves one state of the project. */
export class SymbolTable {
  readonly dependencies = new Dependencies();
  private readonly sourceFiles = new Map<string, FileScope>();
  private readonly jdkClasses = new Map<string, ClassSymbol | undefined>();
  private readonly opaqueClasses = new Map<string, ClassSymbol>();
  private readonly languageTypes = new LazyTable(
    this.dependencies,
    (name) => this.topLevelClass('java.lang', name, ''),
    undefined,
  );

  constructor(
    private readonly declarations: ReadonlyMap<string, Declarations>,
    private readonly filesByClass: ReadonlyMap<string, string[]>,
    private readonly filesByMember: ReadonlyMap<string, string[]>,
    private readonly scopeClassOf: (path: string) => FileScopeClass | undefined,
  ) {}

  sourceFile(path: string): FileScope | undefined {
    const known = this.sourceFiles.get(path);
    const declarations = this.declarations.get(path);
    if (known || !declarations) return known;
    const unit = JSON.parse(declarations.unit) as CompilationUnit;
    const file = new (this.scopeClassOf(path) ?? FileScope)(this, path, declarations.packageName, unit);
    this.sourceFiles.set(path, file);
    return file;
  }

  /** Of several classes with one name, the one whose path is nearest to `fromPath`. */
  topLevelClass(packageName: string, simpleName: string, fromPath: string): ClassSymbol | undefined {
    this.dependencies.note(simpleName);
    const name = qualify(packageName, simpleName);
    const paths = this.filesByClass.get(name);
    if (!paths) return this.jdkClass(packageName, name);
    const nearest = paths.reduce((a, b) => (sharedFolders(b, fromPath) > sharedFolders(a, fromPath) ? b : a));
    return this.sourceFile(nearest)?.classes.find((symbol) => symbol.simpleName === simpleName);
  }

  /** All of the project's classes with one name. */
  namesakes(packageName: string, simpleName: string): ClassSymbol[] {
    this.dependencies.note(simpleName);
    const paths = this.filesByClass.get(qualify(packageName, simpleName)) ?? [];
    return paths.flatMap((path) => this.sourceFile(path)?.classes.find((each) => each.simpleName === simpleName) ?? []);
  }

  /** The facades that declare a top-level function or property. */
  facadesWith(packageName: string, member: string): ClassSymbol[] {
    this.dependencies.note(member);
    const paths = this.filesByMember.get(qualify(packageName, member)) ?? [];
    return paths.flatMap((path) => this.sourceFile(path)?.classes.filter(({ flags }) => flags & Flag.Facade) ?? []);
  }

  /** A class of `java.lang`. */
  languageType(simpleName: string): ClassType {
    return (this.languageTypes.get(simpleName) ?? this.opaque(simpleName)).rawType;
  }

  /** Stands for a library's class, of which only the name is known. */
  opaque(name: string): ClassSymbol {
    const simpleName = lastSegment(name);
    // The package may be written or not, but `Reader.Option` and `Writer.Option` must stay apart.
    const key = name.replace(/^(?:[a-z]\w*\.)+/, '');
    let symbol = this.opaqueClasses.get(key);
    if (!symbol) {
      const file = new FileScope(this, '', '', { imports: [], staticImports: [], classes: [] });
      const members = { typeParameters: [], supertypes: [], fields: [], methods: [], classes: [] };
      symbol = new ClassSymbol({ simpleName, key: '', flags: Flag.Public | Flag.Opaque, ...members }, file, undefined);
      this.opaqueClasses.set(key, symbol);
    }
    return symbol;
  }

  private jdkClass(packageName: string, name: string): ClassSymbol | undefined {
    const known = this.jdkClasses.get(name);
    const declaration = known ? undefined : jdkClass(name);
    if (!declaration) return known;
    const [symbol] = new FileScope(this, '', packageName, { imports: [], staticImports: [], classes: [declaration] })
      .classes;
    this.jdkClasses.set(name, symbol);
    return symbol;
  }
}

export function sharedFolders(path: string, other: string): number {
  let count = 0;
  for (let index = 0; index < path.length && path[index] === other[index]; index++) if (path[index] === '/') count++;
  return count;
}
