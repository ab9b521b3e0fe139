import { Flag, INFERRED, type FieldDeclaration, type MethodDeclaration } from '../declarations';
import type { MemberReference } from '../../../facts/edges';
import { Lazy } from '../dependencies';
import { UNKNOWN, type Type, type TypeVariable } from '../types/type';
import type { ClassSymbol } from './class-symbol';
import { resolveType, withTypeParameters, type Scope } from './scope';

const NO_VARIABLES: TypeVariable[] = [];

export class MethodSymbol {
  readonly name: string;
  readonly flags: number;
  readonly arity: number;
  /** Absent if the method is not written in the project. */
  readonly reference: MemberReference | undefined;
  readonly typeParameters: TypeVariable[];
  readonly scope: Scope | undefined;
  private readonly signature: Lazy<{ parameters: Type[]; returns: Type }>;

  constructor(
    readonly owner: ClassSymbol,
    readonly declaration: MethodDeclaration,
  ) {
    const [name, flags, parameters, returns, key, typeParameters] = declaration;
    const { file } = owner;
    this.name = name;
    this.flags = flags;
    this.arity = parameters.length;
    this.reference = key ? file.referenceTo(key) : undefined;
    [this.scope, this.typeParameters] = typeParameters
      ? withTypeParameters(owner.scope, typeParameters, this, file)
      : [owner.scope, NO_VARIABLES];
    const resolve = (): { parameters: Type[]; returns: Type } => ({
      parameters: parameters.map((parameter) => resolveType(parameter, this.scope, file)),
      returns: returns === INFERRED ? UNKNOWN : resolveType(returns, this.scope, file),
    });
    this.signature = new Lazy(file.table.dependencies, resolve, { parameters: [], returns: UNKNOWN });
  }

  get parameters(): Type[] {
    return this.signature.get().parameters;
  }

  get returns(): Type {
    return this.declaration[3] === INFERRED ? this.owner.file.inferredType(this) : this.signature.get().returns;
  }

  get isStatic(): boolean {
    return (this.flags & Flag.Static) !== 0;
  }

  get isVarargs(): boolean {
    return (this.flags & Flag.Varargs) !== 0;
  }

  accepts(argumentCount: number): boolean {
    return argumentCount === this.arity || (this.isVarargs && argumentCount >= this.arity - 1);
  }
}

export class FieldSymbol {
  readonly flags: number;
  readonly reference: MemberReference | undefined;
  readonly type: Lazy<Type>;

  constructor(
    readonly owner: ClassSymbol,
    readonly declaration: FieldDeclaration,
  ) {
    const [name, flags, type, , ownerKey = owner.declaration.key] = declaration;
    const { file, scope } = owner;
    this.flags = flags;
    this.reference = ownerKey ? file.referenceTo(`${ownerKey}.${name}`) : undefined;
    const resolve = (): Type => (type === INFERRED ? file.inferredType(this) : resolveType(type, scope, file));
    this.type = new Lazy(file.table.dependencies, resolve, UNKNOWN);
  }
}
