import { Flag, lastSegment, type CompilationUnit } from '../../declarations';
import type { Memo } from '../dependencies';
import { ClassSymbol } from './class-symbol';
import type { SymbolTable } from './symbol-table';

/** The names that a file sees outside its classes: its own, its package's and the imported ones. */
export class FileScope {
  readonly classes: ClassSymbol[];
  private readonly classesByName = new Map<string, Memo<ClassSymbol | undefined>>();
  private readonly classesByQualifiedName = new Map<string, Memo<ClassSymbol | undefined>>();
  private readonly importersByName = new Map<string, Memo<ClassSymbol[][]>>();

  constructor(
    readonly table: SymbolTable,
    /** Empty for a library's class. */
    readonly path: string,
    readonly packageName: string,
    private readonly unit: CompilationUnit,
  ) {
    this.classes = unit.classes.map((declaration) => new ClassSymbol(declaration, this, undefined));
  }

  classNamed(name: string): ClassSymbol | undefined {
    return this.table.dependencies.cached(this.classesByName, name, () => this.findClass(name), undefined);
  }

  /** A class by its full name. */
  qualifiedClass(name: string): ClassSymbol | undefined {
    const find = (): ClassSymbol | undefined => {
      const dot = name.lastIndexOf('.');
      if (dot < 0) return undefined;
      const qualifier = name.slice(0, dot);
      const simpleName = name.slice(dot + 1);
      return this.classInPackage(qualifier, simpleName) ?? this.qualifiedClass(qualifier)?.memberClass(simpleName);
    };
    return this.table.dependencies.cached(this.classesByQualifiedName, name, find, undefined);
  }

  classInPackage(packageName: string, simpleName: string): ClassSymbol | undefined {
    return this.table.topLevelClass(packageName, simpleName, this.path);
  }

  /** The classes from which a static member may be imported: first by name, then on demand. */
  staticImporters(member: string): ClassSymbol[][] {
    if (this.unit.staticImports.length === 0) return [];
    const find = (): ClassSymbol[][] =>
      [member, '*'].map((ending) =>
        qualifiersOf(this.unit.staticImports, ending).map(
          (name) => this.qualifiedClass(name) ?? this.table.opaque(name),
        ),
      );
    return this.table.dependencies.cached(this.importersByName, member, find, []);
  }

  private findClass(name: string): ClassSymbol | undefined {
    this.table.dependencies.note(name);
    const own = this.classes.find(({ simpleName }) => simpleName === name);
    if (own) return own;
    const imported = this.unit.imports.find((qualified) => qualified.endsWith(name) && lastSegment(qualified) === name);
    if (imported) return this.qualifiedClass(imported) ?? this.table.opaque(name);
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
    const found = [...qualifiersOf(this.unit.imports, '*'), 'java.lang']
      .map((owner) => this.classInPackage(owner, name) ?? this.qualifiedClass(owner)?.declaredClass(name))
      .filter((symbol) => symbol && (symbol.flags & Flag.Public || symbol.file.packageName === this.packageName));
    // The table may come from a newer JDK than the project's, with classes that the project never saw.
    return found.find((symbol) => symbol?.file.path) ?? found[0];
  }
}

function qualifiersOf(imports: string[], ending: string): string[] {
  const suffix = `.${ending}`;
  return imports.filter((name) => name.endsWith(suffix)).map((name) => name.slice(0, -suffix.length));
}
