import { CONSTRUCTOR, Flag, INFERRED } from '../../jvm/declarations';
import { Lazy } from '../../jvm/dependencies';
import { recordSupertypes } from '../../jvm/inheritance';
import type { PlaceRecorder, Recorder } from '../../jvm/recorder';
import { ClassSymbol } from '../../jvm/symbols/class-symbol';
import { MethodSymbol, type FieldSymbol } from '../../jvm/symbols/members';
import { UNKNOWN, type Type } from '../../jvm/types/type';
import { NEW_VALUE, Op, Role, type ClassCode, type Code, type LocalClass, type PartCode } from '../code';
import { isPropertyName, particularsOf, propertyName, Trait } from '../declarations';
import type { KotlinFile } from '../symbols/kotlin-file';
import { companionOf, membersOf } from '../symbols/members';
import { expectedBy } from '../symbols/multiplatform';
import { overriddenBy } from '../symbols/overrides';
import { asKotlin } from '../types/kinds';
import { declare, type Casts, type Context } from './context';
import { recordField } from './effects';
import { check, typeOf } from './expressions';
import { closeOver, environmentOf } from './receivers';

/** Records all that leaves a class and its nested classes. `casts` are those around a local class. */
export function attributeClass(
  symbol: ClassSymbol,
  { parts, blocks, classes }: ClassCode,
  recorder: Recorder,
  casts?: Casts,
): void {
  if (symbol.reference) recordSupertypes(symbol, recorder);
  let place: PlaceRecorder | undefined;
  for (const part of parts) {
    const [key, role, index, line, body] = part;
    const method = symbol.methodAt(index);
    if (place?.from !== key) {
      place = recorder.place(key);
      if (method) recordOverrides(method, line, place);
    }
    const context = { ...contextOf(symbol, method, role), casts, recorder, place };
    if (method) recordImplied(method, part, blocks, context);
    for (const statement of body) check(statement, UNKNOWN, context);
  }
  classes.forEach((code, index) => attributeClass(symbol.classes[index]!, code, recorder, casts));
}

function recordOverrides(method: MethodSymbol, line: number, place: PlaceRecorder): void {
  for (const { reference } of [...overriddenBy(method), expectedBy(method) ?? method]) {
    if (reference && reference !== method.reference) place.overrides(reference, line);
  }
}

/** An initializer sets its property. A constructor sets those among its parameters, and runs the `init` blocks. */
function recordImplied(
  method: MethodSymbol,
  [, role, , line, body]: PartCode,
  blocks: ClassCode['blocks'],
  context: Context,
): void {
  if (role === Role.Initializer) recordField(method, 'writes', line, context);
  if (role !== Role.Header || body.some((code) => code[0] === Op.Delegate && code[2] === '')) return;
  for (const [key] of blocks) context.place?.call(context.file.referenceTo(key), line, 'exact');
  for (const name of method.flags & Trait.Primary ? namesOf(method) : []) {
    const [property] = method.owner.declaredMethods(propertyName(name));
    if (property && !property.reference) recordField(property, 'writes', line, context);
  }
}

function namesOf({ declaration }: MethodSymbol): string[] {
  return particularsOf(declaration)?.names?.map((name) => name.replace(/[?*]$/, '')) ?? [];
}

export function contextOf(owner: ClassSymbol, method: MethodSymbol | undefined, role: Role): Context {
  const file = owner.file as KotlinFile;
  const context: Context = {
    file,
    member: method,
    scope: method?.scope ?? owner.scope,
    environment: environmentOf(owner, role !== Role.Header),
    casts: undefined,
    isDead: false,
    recorder: undefined,
    place: undefined,
    pending: [],
    enclosingNote: undefined,
  };
  const declareParameters = (callee: MethodSymbol): void => {
    const offset = callee.flags & Trait.Extension ? 1 : 0;
    if (offset)
      declare(
        context,
        'receiver',
        callee.name.replace(propertyName(''), ''),
        asKotlin(callee.parameters[0] ?? UNKNOWN, file),
      );
    namesOf(callee).forEach((name, index) =>
      declare(context, 'variable', name, asKotlin(callee.parameters[index + offset] ?? UNKNOWN, file)),
    );
  };
  const primary =
    role === Role.Initializer
      ? owner
          .declaredMethods(CONSTRUCTOR)
          .find(({ flags }) => (flags & (Trait.Primary | Trait.Bridge)) === Trait.Primary)
      : undefined;
  if (primary) declareParameters(primary);
  if (!method) return context;
  declareParameters(method);
  // A type that is being inferred cannot be asked for.
  const isProperty = isPropertyName(method.name);
  const isKnown =
    method.declaration[3] !== INFERRED ||
    (isProperty && role === Role.Body && particularsOf(method.declaration)?.isInitialized);
  const type = isKnown ? asKotlin(method.returns, file) : UNKNOWN;
  declare(context, 'result', '', type);
  if (!isProperty || role !== Role.Body) return context;
  declare(context, 'variable', NEW_VALUE, type);
  context.environment = { kind: 'variable', name: 'field', type, property: method, parent: context.environment };
  return context;
}

const inferredTypes = new WeakMap<MethodSymbol, Lazy<Type>>();
/** A longer chain of types that are inferred from each other is cut like a cycle, before the stack overflows. */
const MAX_INFERENCE_DEPTH = 64;

/** The type of a function or property that has none written, or of what stands for it in Java. */
export function inferType(member: MethodSymbol | FieldSymbol): Type {
  const { owner } = member;
  if (!(member instanceof MethodSymbol) || !particularsOf(member.declaration)?.value)
    return originalOf(member)?.returns ?? UNKNOWN;
  let type = inferredTypes.get(member);
  if (!type) {
    const { dependencies } = owner.file.table;
    if (dependencies.depth > MAX_INFERENCE_DEPTH) {
      dependencies.sawCycle = true;
      return UNKNOWN;
    }
    const infer = (): Type => {
      const { value, isInitialized } = particularsOf(member.declaration)!;
      const inferred = typeOf(value!, contextOf(owner, member, isInitialized ? Role.Initializer : Role.Body));
      // Outside its file, or its function, an object expression has only the type that it names.
      const isHidden =
        inferred.kind === 'class' &&
        !inferred.symbol.simpleName &&
        !(member.flags & Flag.Private) &&
        owner.declaration.simpleName;
      return isHidden
        ? ([...inferred.symbol.supertypes.get().values()].find(({ symbol }) => !symbol.isObject) ?? inferred)
        : inferred;
    };
    inferredTypes.set(member, (type = new Lazy(dependencies, infer, UNKNOWN)));
  }
  return type.get();
}

/** The function or property behind a bridge or a field. */
function originalOf(member: MethodSymbol | FieldSymbol): MethodSymbol | undefined {
  const isMethod = member instanceof MethodSymbol;
  const property = isMethod ? member.declaration[6] : member.declaration[0];
  for (const owner of [member.owner, companionOf(member.owner) ?? member.owner]) {
    const index = owner.declaration.methods.findIndex(
      (other) =>
        particularsOf(other)?.value &&
        (property ? other[0] === propertyName(property) : other[4] === member.declaration[4]),
    );
    const original = owner.methodAt(index);
    if (original) return membersOf(owner, original.name).find((each) => each === original);
  }
  return undefined;
}

/** `header` has its calls of a constructor and its delegates, which belong to the code around it. */
export function attributeObject({ declaration, code }: LocalClass, header: Code[], context: Context): Type {
  for (const part of header) check(part, UNKNOWN, context);
  const symbol = new ClassSymbol(declaration, context.file, context.scope);
  closeOver(symbol, context.environment);
  if (code && context.recorder) attributeClass(symbol, code, context.recorder, context.casts);
  return symbol.thisType;
}
