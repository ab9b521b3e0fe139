import { Flag, lastSegment } from '../../jvm/declarations';
import { LazyTable } from '../../jvm/dependencies';
import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import { FileScope } from '../../jvm/symbols/file-scope';
import type { FieldSymbol, MethodSymbol } from '../../jvm/symbols/members';
import type { SymbolTable } from '../../jvm/symbols/symbol-table';
import type { ClassType, Type } from '../../jvm/types/type';
import { inferType } from '../attribution/members';
import { isPropertyName, propertyName, Trait } from '../declarations';
import { Library } from './library';
import { companionOf, membersIfAny, membersOf } from './members';
import { actualClass, nearestOfEach } from './multiplatform';

/** Functions or properties of one name and one priority, that are reached without an object. */
export interface Level {
  methods: MethodSymbol[];
  /** The class or object whose members they are, unless they are top-level or local. */
  holder: ClassType | undefined;
  /** The file names them in an import. */
  isImported: boolean;
}

const NAMES_CLASS = /(^|\.)\p{Lu}/u;
const NO_IMPORTS: string[] = [];
const libraries = new WeakMap<SymbolTable, Library>();

function libraryOf(table: SymbolTable): Library {
  let library = libraries.get(table);
  if (library) return library;
  library = new Library(
    (name, declaration) => new KotlinFile(table, '', name, { imports: [], staticImports: [], classes: [declaration] }),
  );
  libraries.set(table, library);
  return library;
}

/** The names that a Kotlin file sees outside its classes. */
export class KotlinFile extends FileScope {
  private readonly levelsByName = new LazyTable<Level[]>(this.table.dependencies, (name) => this.findLevels(name), []);
  readonly library = libraryOf(this.table);
  private importsByName: Map<string, string[]> | undefined;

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
    for (const owner of [
      this.packageName,
      this.library.defaultPackageOf(name) ?? 'java.lang',
      ...this.starImports(),
      'java.lang',
    ]) {
      const symbol =
        this.classInPackage(owner, name) ??
        (NAMES_CLASS.test(owner) ? this.qualifiedClass(owner)?.declaredClass(name) : undefined);
      if (symbol && (symbol.flags & Flag.Public || owner === this.packageName)) return symbol;
    }
    return undefined;
  }

  private findLevels(name: string): Level[] {
    const isProperty = isPropertyName(name);
    const levels: Level[] = [];
    const add = (methods: MethodSymbol[], isImported = false, holder?: ClassSymbol): void => {
      if (methods.length > 0) levels.push({ methods, holder: holder?.thisType, isImported });
    };
    // The top-level members of several imports compete as one level.
    const addImports = (imports: string[], isImported: boolean): void => {
      const topLevel: MethodSymbol[] = [];
      for (const full of imports) {
        const qualifier = full.slice(0, Math.max(0, full.lastIndexOf('.')));
        const member = !isImported ? name : isProperty ? propertyName(lastSegment(full)) : lastSegment(full);
        const holder = NAMES_CLASS.test(qualifier) ? this.qualifiedClass(qualifier) : undefined;
        if (!holder) topLevel.push(...this.membersInPackage(qualifier, member));
        for (const each of holder ? [holder, companionOf(holder)] : [])
          if (each) add(membersOf(each, member), isImported, each);
      }
      add(topLevel, isImported);
    };
    addImports(this.importsOf(isProperty ? name.slice(1) : name), true);
    const facade = this.classes.at(-1);
    const own = facade && facade.flags & Flag.Facade ? membersIfAny(facade, name) : [];
    add([...own, ...this.membersInPackage(this.packageName, name).filter(({ owner }) => owner !== facade)]);
    addImports(this.importsOf('*'), false);
    add(this.library.functionName(name).defaults);
    return levels;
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
    return this.importsByName.get(simpleName) ?? NO_IMPORTS;
  }
}
