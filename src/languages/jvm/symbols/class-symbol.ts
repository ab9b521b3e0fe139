import { Flag, type ClassDeclaration } from '../declarations';
import type { MemberReference } from '../../../facts/edges';
import { ANY_METHOD, Lazy, LazyTable, methodDependency, type Dependencies } from '../dependencies';
import { classType, UNKNOWN, type ClassType, type Type, type TypeVariable } from '../types/type';
import { findAncestry, findSupertypes, type Ancestry } from './ancestry';
import type { FileScope } from './file-scope';
import { findFunctionalMethod, findMethods } from './inherited-methods';
import { FieldSymbol, MethodSymbol } from './members';
import { resolveType, withTypeParameters, type Scope } from './scope';

/** A class and its members, each worked out when it is first asked for. */
export class ClassSymbol {
  readonly simpleName: string;
  readonly flags: number;
  /** Absent if the class is not written in the project. */
  readonly reference: MemberReference | undefined;
  readonly typeParameters: TypeVariable[];
  readonly rawType: ClassType;
  readonly thisType: ClassType;
  /** What the `extends` and `implements` clauses see. */
  readonly headerScope: Scope | undefined;
  readonly scope: Scope;
  readonly ancestry: Lazy<Ancestry>;
  /** Every class that this one inherits from, with type arguments in terms of this one's parameters. */
  readonly supertypes: Lazy<ReadonlyMap<ClassSymbol, ClassType>>;
  /** The method that a lambda implements. */
  readonly functionalMethod: Lazy<MethodSymbol | undefined>;
  /** The type after `new`, for an anonymous class. */
  base: ClassType | undefined;

  private readonly dependencies: Dependencies;
  private aliasTarget: Lazy<Type> | undefined;
  private memberClasses: ClassSymbol[] | undefined;
  private readonly methodSymbols: MethodSymbol[] = [];
  private readonly fieldSymbols: FieldSymbol[] = [];
  private methodIndexesByName: Map<string, number[]> | undefined;
  private fieldIndexes: Map<string, number> | undefined;
  private classesByName: Map<string, ClassSymbol> | undefined;
  private readonly methodsByName: LazyTable<MethodSymbol[]>;

  constructor(
    readonly declaration: ClassDeclaration,
    readonly file: FileScope,
    around: Scope | undefined,
    /** The class of which this one is a member. */
    readonly outer?: ClassSymbol,
  ) {
    const { simpleName, key, flags, typeParameters } = declaration;
    this.simpleName = simpleName;
    this.flags = flags;
    this.reference = key ? { file: file.path, key } : undefined;
    this.dependencies = file.table.dependencies;
    this.rawType = classType(this);
    // A local class is in scope in its own body.
    const isNamedLocal = around && !outer && simpleName;
    const parent: Scope | undefined = isNamedLocal
      ? { kind: 'type', name: simpleName, meaning: this.rawType, parent: around }
      : around;
    [this.headerScope, this.typeParameters] = withTypeParameters(parent, typeParameters, this, file);
    this.scope = { kind: 'members', name: '', meaning: this, parent: this.headerScope };
    const seesOuterParameters = outer && !(flags & Flag.Static) && outer.thisType !== outer.rawType;
    this.thisType =
      seesOuterParameters || typeParameters.length > 0
        ? classType(this, this.typeParameters, seesOuterParameters ? outer.thisType : undefined)
        : this.rawType;
    const alone = { parents: [], superclass: undefined, all: [], isOpen: true };
    this.ancestry = new Lazy<Ancestry>(this.dependencies, () => findAncestry(this), alone);
    this.supertypes = new Lazy(this.dependencies, () => findSupertypes(this), new Map());
    this.methodsByName = new LazyTable(this.dependencies, (name) => findMethods(this, name), []);
    this.functionalMethod = new Lazy(this.dependencies, () => findFunctionalMethod(this), undefined);
  }

  get isInterface(): boolean {
    return (this.flags & Flag.Interface) !== 0;
  }

  get isOpaque(): boolean {
    return (this.flags & Flag.Opaque) !== 0;
  }

  get isObject(): boolean {
    return this.isLanguageClass('Object');
  }

  /** What a type alias stands for, in terms of its parameters. */
  get aliased(): Type {
    const resolve = (): Type => resolveType(this.declaration.supertypes[0] ?? '', this.headerScope, this.file);
    return (this.aliasTarget ??= new Lazy(this.dependencies, resolve, UNKNOWN)).get();
  }

  get classes(): ClassSymbol[] {
    const { declaration, file, scope } = this;
    return (this.memberClasses ??= declaration.classes.map((member) => new ClassSymbol(member, file, scope, this)));
  }

  isLanguageClass(simpleName: string): boolean {
    return this.simpleName === simpleName && this.file.packageName === 'java.lang';
  }

  /** Every class inherits from itself. */
  inheritsFrom(other: ClassSymbol): boolean {
    return other === this || this.ancestry.get().all.includes(other);
  }

  declaredClass(name: string): ClassSymbol | undefined {
    this.dependencies.note(name);
    return this.ownClass(name);
  }

  memberClass(name: string): ClassSymbol | undefined {
    return this.declaredClass(name) ?? this.inherited((ancestor) => ancestor.ownClass(name));
  }

  field(name: string): FieldSymbol | undefined {
    this.dependencies.note(name);
    return this.ownField(name) ?? this.inherited((ancestor) => ancestor.ownField(name));
  }

  fieldAt(index: number): FieldSymbol | undefined {
    const declaration = index < 0 ? undefined : this.declaration.fields[index];
    return declaration && (this.fieldSymbols[index] ??= new FieldSymbol(this, declaration));
  }

  /** The declared and inherited methods of one name, without those that are overridden. */
  methods(name: string): MethodSymbol[] {
    return this.methodsByName.get(name);
  }

  methodAt(index: number): MethodSymbol | undefined {
    const declaration = this.declaration.methods[index];
    return declaration && (this.methodSymbols[index] ??= new MethodSymbol(this, declaration));
  }

  /** `name` may be `ANY_METHOD`. */
  declaredMethods(name: string): MethodSymbol[] {
    if (this.file.path) this.dependencies.note(methodDependency(this.simpleName, name));
    const indexes = name === ANY_METHOD ? this.declaration.methods.keys() : this.methodIndexes().get(name);
    const found: MethodSymbol[] = [];
    if (indexes) for (const index of indexes) found.push(this.methodAt(index)!);
    return found;
  }

  private methodIndexes(): Map<string, number[]> {
    if (!this.methodIndexesByName) {
      const indexes = (this.methodIndexesByName = new Map<string, number[]>());
      this.declaration.methods.forEach(([name], index) => indexes.get(name)?.push(index) ?? indexes.set(name, [index]));
    }
    return this.methodIndexesByName;
  }

  private ownClass(name: string): ClassSymbol | undefined {
    if (this.declaration.classes.length === 0) return undefined;
    return (this.classesByName ??= new Map(this.classes.map((member) => [member.simpleName, member]))).get(name);
  }

  private ownField(name: string): FieldSymbol | undefined {
    const { fields } = this.declaration;
    if (fields.length === 0) return undefined;
    return this.fieldAt((this.fieldIndexes ??= new Map(fields.map(([own], index) => [own, index]))).get(name) ?? -1);
  }

  /** A member that this class cannot see is not inherited, but it still hides those of its own ancestors. */
  private inherited<Member extends FieldSymbol | ClassSymbol>(
    declaredIn: (ancestor: ClassSymbol) => Member | undefined,
  ): Member | undefined {
    const { all } = this.ancestry.get();
    for (const ancestor of all) {
      const member = declaredIn(ancestor);
      if (!member || member.flags & Flag.Private) continue;
      const isVisible =
        member.flags & (Flag.Public | Flag.Protected) || ancestor.file.packageName === this.file.packageName;
      const hides = (other: ClassSymbol): unknown =>
        other !== ancestor && declaredIn(other) && other.inheritsFrom(ancestor);
      if (isVisible && !all.some(hides)) return member;
    }
    return undefined;
  }
}
