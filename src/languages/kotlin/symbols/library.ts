import { Flag, type ClassDeclaration, type MethodDeclaration } from '../../jvm/declarations';
import { declarationIn } from '../../jvm/jdk';
import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import type { FileScope } from '../../jvm/symbols/file-scope';
import type { MethodSymbol } from '../../jvm/symbols/members';
import { functionTypeName, Trait } from '../declarations';
import table from './library.generated.json';

/** Stands for a package, and holds the members of classes such as `Int` and `List` as extensions. */
export const BUILT_IN = 'built-in';

export const DEFAULT_PACKAGES = [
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

export const FUNCTIONS_PACKAGE = 'kotlin.jvm.functions';

export function memberKey(packageName: string, name: string): string {
  return `${packageName} ${name}`;
}

/** The standard library and its coroutines, from the table that scripts/kotlin-signatures.ts writes. */
export class Library {
  private readonly classes = new Map<string, ClassSymbol>();
  private readonly defaults = new Map<string, MethodSymbol[]>();
  private readonly members = new Map<ClassSymbol, MethodSymbol[]>();

  constructor(private readonly openFile: (packageName: string, declaration: ClassDeclaration) => FileScope) {}

  classIn(packageName: string, simpleName: string): ClassSymbol | undefined {
    const key = `${packageName}.${simpleName}`;
    return this.classes.get(key) ?? this.add(key, packageName, declarationIn(table, key));
  }

  /** The top-level functions or properties of one name. */
  membersIn(packageName: string, name: string): MethodSymbol[] {
    const key = memberKey(packageName, name);
    const facade = this.classes.get(key) ?? this.add(key, packageName, declarationIn(table, key));
    if (!facade) return [];
    return this.members.get(facade) ?? this.members.set(facade, facade.declaredMethods(name)).get(facade)!;
  }

  /** Those that every file sees without an import. */
  defaultMembers(name: string): MethodSymbol[] {
    let found = this.defaults.get(name);
    if (!found) this.defaults.set(name, (found = DEFAULT_PACKAGES.flatMap((each) => this.membersIn(each, name))));
    return found;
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
