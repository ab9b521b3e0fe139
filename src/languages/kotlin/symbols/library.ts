import { Flag, type ClassDeclaration, type MethodDeclaration } from '../../jvm/declarations';
import { presenceDependency } from '../../jvm/dependencies';
import { declarationIn } from '../../jvm/jdk';
import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import type { FileScope } from '../../jvm/symbols/file-scope';
import type { MethodSymbol } from '../../jvm/symbols/members';
import { UNKNOWN, type Type } from '../../jvm/types/type';
import { functionTypeName, propertyName, Trait } from '../declarations';
import table from './library.generated.json';

/** Stands for a package, and holds the members of classes such as `Int` and `List` as extensions. */
export const BUILT_IN = 'built-in';

const DEFAULT_PACKAGES = [
  '',
  '.collections',
  '.text',
  '.sequences',
  '.ranges',
  '.io',
  '.comparisons',
  '.jvm',
  '.annotation',
].map((suffix) => `kotlin${suffix}`);

/** What holds of the name of a function or property wherever it is used. */
export interface MemberName {
  text: string;
  presence: string;
  /** It may be that of a class. */
  isCapitalized: boolean;
  builtIns: MethodSymbol[];
  /** The top-level members that every file sees without an import. */
  defaults: MethodSymbol[];
  /** The same name as that of a property. */
  asProperty?: MemberName;
}

const NONE: MethodSymbol[] = [];
/** Most names are known to be absent without a look at the table, for which a key would have to be put together. */
let simpleNames: Set<string> | undefined;

function isInTable(simpleName: string): boolean {
  return (simpleNames ??= new Set(Object.keys(table).map((key) => key.replace(/.*[. ]/, '')))).has(simpleName);
}

export const FUNCTIONS_PACKAGE = 'kotlin.jvm.functions';

export function memberKey(packageName: string, name: string): string {
  return `${packageName} ${name}`;
}

/** The standard library and its coroutines, from the table that scripts/kotlin-signatures.ts writes. */
export class Library {
  private readonly classes = new Map<string, ClassSymbol>();
  private readonly names = new Map<string, MemberName>();
  private readonly defaultPackages = new Map<string, string | undefined>();
  private unit: Type | undefined;
  private readonly members = new Map<ClassSymbol, MethodSymbol[]>();

  constructor(private readonly openFile: (packageName: string, declaration: ClassDeclaration) => FileScope) {}

  get unitType(): Type {
    return (this.unit ??= this.classIn('kotlin', 'Unit')?.rawType ?? UNKNOWN);
  }

  classIn(packageName: string, simpleName: string): ClassSymbol | undefined {
    if (!isInTable(simpleName)) return undefined;
    const key = `${packageName}.${simpleName}`;
    return this.classes.get(key) ?? this.add(key, packageName, declarationIn(table, key));
  }

  /** The top-level functions or properties of one name. */
  membersIn(packageName: string, name: string): MethodSymbol[] {
    if (!isInTable(name)) return NONE;
    const key = memberKey(packageName, name);
    const facade = this.classes.get(key) ?? this.add(key, packageName, declarationIn(table, key));
    if (!facade) return NONE;
    return this.members.get(facade) ?? this.members.set(facade, facade.declaredMethods(name)).get(facade)!;
  }

  functionName(text: string): MemberName {
    let name = this.names.get(text);
    if (name) return name;
    const defaults = isInTable(text) ? DEFAULT_PACKAGES.flatMap((each) => this.membersIn(each, text)) : NONE;
    const builtIns = this.membersIn(BUILT_IN, text);
    name = {
      text,
      presence: presenceDependency(text),
      isCapitalized: /^[\p{Lu}_]/u.test(text),
      builtIns,
      defaults,
      asProperty: undefined,
    };
    this.names.set(text, name);
    return name;
  }

  propertyName(text: string): MemberName {
    return (this.functionName(text).asProperty ??= this.functionName(propertyName(text)));
  }

  /** The package of a class that every file sees without an import. */
  defaultPackageOf(simpleName: string): string | undefined {
    if (!this.defaultPackages.has(simpleName)) {
      this.defaultPackages.set(
        simpleName,
        DEFAULT_PACKAGES.find((each) => this.classIn(each, simpleName)),
      );
    }
    return this.defaultPackages.get(simpleName);
  }

  /** One with a receiver extends the plain one, and can also be invoked without its receiver. */
  functionClass(arity: number, hasReceiver: boolean): ClassSymbol {
    const key = functionTypeName(arity, hasReceiver);
    const known = this.classes.get(key);
    if (known) return known;
    const parameters = Array.from({ length: arity }, (_, index) => `P${index}`);
    const flags = Flag.Public | Trait.Operator;
    const invoke: MethodDeclaration = hasReceiver
      ? ['invoke', flags, parameters.slice(1), 'R']
      : ['invoke', flags | Flag.Abstract, parameters, 'R'];
    return this.add(key, FUNCTIONS_PACKAGE, {
      simpleName: `Function${arity}`,
      key: '',
      flags: Flag.Public | Flag.Interface | (hasReceiver ? Trait.Extension : 0),
      typeParameters: [...parameters, 'R'].map((name) => [name]),
      supertypes: hasReceiver ? [[functionTypeName(arity, false), ...parameters, 'R']] : [],
      fields: [],
      methods: [invoke],
      classes: [],
    })!;
  }

  private add(key: string, packageName: string, declaration: ClassDeclaration | undefined): ClassSymbol | undefined {
    const symbol = declaration && this.openFile(packageName, declaration).classes[0];
    if (symbol) this.classes.set(key, symbol);
    return symbol;
  }
}
