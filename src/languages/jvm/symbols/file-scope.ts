import type { MemberReference } from '../../../facts/edges';
import { Flag, lastSegment, type CompilationUnit } from '../declarations';
import { LazyTable } from '../dependencies';
import { UNKNOWN, type Type } from '../types/type';
import { ClassSymbol } from './class-symbol';
import type { FieldSymbol, MethodSymbol } from './members';
import type { SymbolTable } from './symbol-table';

/**
 * The names that a file sees outside its classes: its own, its package's and the imported ones. These are Java's
 * rules, and another language overrides them.
 */
export class FileScope {
  readonly classes: ClassSymbol[];
  private readonly classesByName: LazyTable<ClassSymbol | undefined>;
  private readonly classesByQualifiedName: LazyTable<ClassSymbol | undefined>;
  private readonly importersByName: LazyTable<ClassSymbol[][]>;
  private importedPackages: string[] | undefined;
  private readonly references = new Map<string, MemberReference>();

  constructor(
    readonly table: SymbolTable,
    /** Empty for a library's class. */
    readonly path: string,
    readonly packageName: string,
    protected readonly unit: CompilationUnit,
  ) {
    const { dependencies } = table;
    this.classesByName = new LazyTable(dependencies, (name) => this.findClass(name), undefined);
    this.classesByQualifiedName = new LazyTable(dependencies, (name) => this.findQualifiedClass(name), undefined);
    this.importersByName = new LazyTable(dependencies, (name) => this.findImporters(name), []);
    this.classes = unit.classes.map((declaration) => new ClassSymbol(declaration, this, undefined));
  }

  /** One object for each key, though several symbols may stand for one place. */
  referenceTo(key: string): MemberReference {
    let reference = this.references.get(key);
    if (!reference) this.references.set(key, (reference = { file: this.path, key }));
    return reference;
  }

  /** The type of a member that is declared as `INFERRED`. */
  inferredType(_member: MethodSymbol | FieldSymbol): Type {
    return UNKNOWN;
  }

  classNamed(name: string): ClassSymbol | undefined {
    return this.classesByName.get(name);
  }

  /** The full name under which a class is imported singly. */
  importOf(simpleName: string): string | undefined {
    return this.unit.imports.find((name) => name.endsWith(simpleName) && lastSegment(name) === simpleName);
  }

  /** A class by its full name. */
  qualifiedClass(name: string): ClassSymbol | undefined {
    return this.classesByQualifiedName.get(name);
  }

  classInPackage(packageName: string, simpleName: string): ClassSymbol | undefined {
    return this.table.topLevelClass(packageName, simpleName, this.path);
  }

  /** The classes from which a static member may be imported: first by name, then on demand. */
  staticImporters(member: string): ClassSymbol[][] {
    return this.unit.staticImports.length === 0 ? [] : this.importersByName.get(member);
  }

  private findImporters(member: string): ClassSymbol[][] {
    const ownerNamed = (name: string): ClassSymbol => this.qualifiedClass(name) ?? this.table.opaque(name);
    return [member, '*'].map((ending) => qualifiersOf(this.unit.staticImports, ending).map(ownerNamed));
  }

  private findQualifiedClass(name: string): ClassSymbol | undefined {
    const dot = name.lastIndexOf('.');
    if (dot < 0) return undefined;
    const qualifier = name.slice(0, dot);
    const simpleName = name.slice(dot + 1);
    return this.classInPackage(qualifier, simpleName) ?? this.qualifiedClass(qualifier)?.memberClass(simpleName);
  }

  protected findClass(name: string): ClassSymbol | undefined {
    this.table.dependencies.note(name);
    const own = this.classes.find(({ simpleName }) => simpleName === name);
    if (own) return own;
    const imported = this.importOf(name);
    if (imported) return this.qualifiedClass(imported) ?? this.table.opaque(imported);
    const [single = [], onDemand = []] = this.staticImporters(name);
    return (
      this.memberClassOf(single, name) ??
      (single.some(({ isOpaque }) => isOpaque) ? undefined : this.classInPackage(this.packageName, name)) ??
      this.importedOnDemand(name) ??
      this.memberClassOf(onDemand, name)
    );
  }

  private memberClassOf(owners: ClassSymbol[], name: string): ClassSymbol | undefined {
    for (const owner of owners) {
      // The supertypes of this file's own classes may be what is being looked up.
      const member = owner.file === this ? owner.declaredClass(name) : owner.memberClass(name);
      if (member) return member;
    }
    return undefined;
  }

  private importedOnDemand(name: string): ClassSymbol | undefined {
    let fromJdk: ClassSymbol | undefined;
    for (const owner of (this.importedPackages ??= [...qualifiersOf(this.unit.imports, '*'), 'java.lang'])) {
      const symbol = this.classInPackage(owner, name) ?? this.qualifiedClass(owner)?.declaredClass(name);
      if (!symbol || !(symbol.flags & Flag.Public || symbol.file.packageName === this.packageName)) continue;
      // The table may come from a newer JDK than the project's, with classes that the project never saw.
      if (symbol.file.path) return symbol;
      fromJdk ??= symbol;
    }
    return fromJdk;
  }
}

function qualifiersOf(imports: string[], ending: string): string[] {
  const suffix = `.${ending}`;
  return imports.filter((name) => name.endsWith(suffix)).map((name) => name.slice(0, -suffix.length));
}
