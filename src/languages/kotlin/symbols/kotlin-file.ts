import { Flag, lastSegment } from '../../jvm/declarations';
import { LazyTable } from '../../jvm/dependencies';
import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import { FileScope } from '../../jvm/symbols/file-scope';
import type { FieldSymbol, MethodSymbol } from '../../jvm/symbols/members';
import type { SymbolTable } from '../../jvm/symbols/symbol-table';
import { UNKNOWN, type Type } from '../../jvm/types/type';
import { inferType } from '../attribution/members';
import { propertyName, Trait } from '../declarations';
import { DEFAULT_PACKAGES, Library } from './library';
import { companionOf, membersOf } from './members';
import { actualClass, nearestOfEach } from './multiplatform';

/** Functions or properties of one name and one priority, that are reached without an object. */
export interface Level {
  methods: MethodSymbol[];
  /** The class or object from which they are imported, unless they are top-level. */
  holder?: ClassSymbol;
  /** The file names them in an import. */
  isImported?: boolean;
}

const libraries = new WeakMap<SymbolTable, Library>();

/** The names that a Kotlin file sees outside its classes. */
export class KotlinFile extends FileScope {
  private readonly levelsByName = new LazyTable<Level[]>(this.table.dependencies, (name) => this.findLevels(name), []);
  private importsByName: Map<string, string[]> | undefined;

  get library(): Library {
    const { table } = this;
    let library = libraries.get(table);
    if (library) return library;
    library = new Library(
      (name, declaration) =>
        new KotlinFile(table, '', name, { imports: [], staticImports: [], classes: [declaration] }),
    );
    libraries.set(table, library);
    return library;
  }

  /** A class of the standard library's main package. */
  standardType(simpleName: string): Type {
    return this.library.classIn('kotlin', simpleName)?.rawType ?? UNKNOWN;
  }

  /** The top-level and imported functions or properties of one name, from the highest priority down. */
  levelsOf(name: string): Level[] {
    return this.levelsByName.get(name);
  }

  /** The top-level functions or properties of one name in a package. */
  membersInPackage(packageName: string, name: string): MethodSymbol[] {
    const facades = this.table.facadesWith(packageName, name);
    if (facades.length === 0) return this.library.membersIn(packageName, name);
    const methods = facades.flatMap((facade) => membersOf(facade, name)).filter(({ flags }) => !(flags & Flag.Private));
    return facades.length > 1 ? nearestOfEach(methods, this.path) : methods;
  }

  /** Whether the file imports a function or property of this name that we cannot see. */
  importsFromLibrary(name: string): boolean {
    return (
      this.importsOf(name.replace(propertyName(''), '')).length > 0 &&
      !this.levelsOf(name).some(({ isImported }) => isImported)
    );
  }

  override inferredType(member: MethodSymbol | FieldSymbol): Type {
    return inferType(member);
  }

  override importOf(simpleName: string): string | undefined {
    return this.importsOf(simpleName)[0];
  }

  override classInPackage(packageName: string, simpleName: string): ClassSymbol | undefined {
    const symbol = super.classInPackage(packageName, simpleName);
    if (!symbol) return this.library.classIn(packageName, simpleName);
    if (!(symbol.flags & (Trait.Expect | Flag.Private | Flag.Facade))) return symbol;
    if (symbol.flags & Trait.Expect) return actualClass(symbol, this.path);
    // Each file of a package may have a private class of the same name.
    const isNameable = ({ flags, file }: ClassSymbol): boolean =>
      !(flags & Flag.Facade) && (!(flags & Flag.Private) || file === this);
    return (
      this.table.namesakes(packageName, simpleName).find(isNameable) ?? this.library.classIn(packageName, simpleName)
    );
  }

  protected override findClass(name: string): ClassSymbol | undefined {
    if (name[1] === '>') return this.library.functionClass(Number(name.slice(2)), name[0] === '=');
    this.table.dependencies.note(name);
    const imports = this.importsOf(name);
    for (const imported of imports) {
      const symbol = this.qualifiedClass(imported);
      if (symbol) return symbol;
    }
    const own = this.classes.find(
      ({ simpleName, flags }) => simpleName === name && !(flags & (Flag.Facade | Trait.Expect)),
    );
    if (own) return own;
    if (imports[0] && /^\p{Lu}/u.test(name)) return this.table.opaque(imports[0]);
    for (const owner of [this.packageName, ...DEFAULT_PACKAGES, ...this.starImports(), 'java.lang']) {
      const symbol =
        this.classInPackage(owner, name) ??
        (/\.\p{Lu}/u.test(owner) ? this.qualifiedClass(owner)?.declaredClass(name) : undefined);
      if (symbol && (symbol.flags & Flag.Public || owner === this.packageName)) return symbol;
    }
    return undefined;
  }

  private findLevels(name: string): Level[] {
    const isProperty = name.startsWith(propertyName(''));
    const from = (qualifier: string, member: string, isImported: boolean): Level[] => {
      const holder = /(^|\.)\p{Lu}/u.test(qualifier) ? this.qualifiedClass(qualifier) : undefined;
      if (!holder) return [{ methods: this.membersInPackage(qualifier, member), isImported }];
      const holders = [holder, companionOf(holder) ?? []].flat();
      return holders.map((each) => ({ methods: membersOf(each, member), holder: each, isImported }));
    };
    const imported = this.importsOf(isProperty ? name.slice(1) : name).flatMap((full) => {
      const member = lastSegment(full);
      return from(full.slice(0, Math.max(0, full.lastIndexOf('.'))), isProperty ? propertyName(member) : member, true);
    });
    const facade = this.classes.at(-1);
    const own = facade && facade.flags & Flag.Facade ? membersOf(facade, name) : [];
    const inPackage = this.membersInPackage(this.packageName, name).filter(({ owner }) => owner !== facade);
    const onDemand = this.starImports().flatMap((qualifier) => from(qualifier, name, false));
    const levels = [
      ...merged(imported),
      { methods: [...own, ...inPackage] },
      ...merged(onDemand),
      { methods: this.library.defaultMembers(name) },
    ];
    return levels.filter(({ methods }) => methods.length > 0);
  }

  private starImports(): string[] {
    return this.importsOf('*').map((name) => name.slice(0, -2));
  }

  private importsOf(simpleName: string): string[] {
    if (!this.importsByName) {
      const { imports, aliases = {} } = this.unit;
      const byName = (this.importsByName = new Map<string, string[]>());
      for (const [name, full] of [
        ...imports.map((each) => [lastSegment(each), each] as const),
        ...Object.entries(aliases),
      ]) {
        byName.set(name, [...(byName.get(name) ?? []), full]);
      }
    }
    return this.importsByName.get(simpleName) ?? [];
  }
}

/** The top-level members of several imports compete as one level. */
function merged(levels: Level[]): Level[] {
  const methods = levels.flatMap((level) => (level.holder ? [] : level.methods));
  return [{ methods, isImported: levels[0]?.isImported }, ...levels.filter(({ holder }) => holder)];
}
