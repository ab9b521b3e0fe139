import { Op, type Code, type SwitchCode } from '../code';
import type { TypeSyntax } from '../../jvm/declarations';
import { ClassSymbol } from '../../jvm/symbols/class-symbol';
import { withVariable } from '../../jvm/symbols/scope';
import { commonSupertype, sitesOf, supertypeOf, unknownFrom, upperBounds } from '../../jvm/types/hierarchy';
import { constrainSubtype, inferenceFor, instantiate } from '../../jvm/types/inference';
import { substitute } from '../../jvm/types/substitution';
import { isRaw, UNKNOWN, type Type } from '../../jvm/types/type';
import { attributeClass } from './classes';
import { typeIn, type Context, type Deferred, type Value } from './context';
import { attribute, initialize } from './expressions';
import { fieldMeaning, read } from './names';
import { check, typeOf } from './targets';

export function attributeStatement(code: Code, context: Context): void {
  switch (code[0]) {
    case Op.Local:
      declareLocal(code[1], code[2], code[3], context);
      break;
    case Op.Block:
      attributeBlock(code[1], context);
      break;
    case Op.Return:
      context.onReturn(code[1], context);
      break;
    case Op.Yield:
      context.onYield(code[1], context);
      break;
    case Op.Switch:
      attributeCases(code, { ...context });
      break;
    case Op.ForEach: {
      const { scope } = context;
      const values = typeOf(code[3], context);
      declare(code[2], code[1] === 'var' ? elementType(values, context) : typeIn(context, code[1]), context);
      attributeBlock(code[4], context);
      context.scope = scope;
      break;
    }
    case Op.Class: {
      const [declaration, body] = code[1];
      const symbol = new ClassSymbol(declaration, context.file, context.scope);
      context.scope = { kind: 'type', name: symbol.simpleName, meaning: symbol.rawType, parent: context.scope };
      if (context.recorder) attributeClass(symbol, body, context.recorder);
      break;
    }
    case Op.Case:
    case Op.Deconstruct:
    case Op.Type:
      // These have a meaning only in a switch, a match or a method reference.
      break;
    default:
      check(code, UNKNOWN, context);
  }
}

export function attributeBlock(statements: Code[], context: Context): void {
  const { scope } = context;
  for (const statement of statements) attributeStatement(statement, context);
  context.scope = scope;
}

function declare(name: string, type: Type, context: Context): void {
  context.scope = withVariable(context.scope, name, type);
}

function declareLocal(syntax: TypeSyntax, name: string, value: Code | undefined, context: Context): void {
  if (syntax === 'var') return declare(name, value ? typeOf(value, context) : UNKNOWN, context);
  const isUnion = typeof syntax !== 'string' && syntax[0] === '|';
  const type = isUnion
    ? commonSupertype(syntax.slice(1).map((part) => typeIn(context, part)))
    : typeIn(context, syntax);
  declare(name, type, context);
  if (value) initialize(type, value, context);
}

function elementType(values: Type, context: Context): Type {
  const [array] = upperBounds(values);
  if (array?.kind === 'array') return array.element;
  const iterable = supertypeOf(values, context.file.table.languageType('Iterable').symbol);
  return iterable?.arguments[0] ?? unknownFrom([values]);
}

/** Returns the values that a switch expression yields. */
export function attributeSwitch(code: SwitchCode, context: Context, pending: Deferred[]): Value[] {
  const results: Value[] = [];
  attributeCases(code, { ...context, onYield: (value, inner) => results.push(attribute(value, inner, pending)) });
  return results;
}

function attributeCases([, selector, body]: SwitchCode, context: Context): void {
  const type = typeOf(selector, context);
  for (const statement of body) {
    if (statement[0] !== Op.Case) attributeStatement(statement, context);
    else for (const label of statement[1]) bindPattern(label, type, context);
  }
}

/** Declares the variables of a pattern that is matched against a value of type `matched`, or reads a case label. */
export function bindPattern(pattern: Code, matched: Type, context: Context): void {
  if (pattern[0] === Op.Local) {
    declare(pattern[2], pattern[1] === 'var' ? matched : typeIn(context, pattern[1]), context);
  } else if (pattern[0] === Op.Deconstruct) {
    const [record] = sitesOf(recordType(typeIn(context, pattern[1]), matched));
    pattern[2].forEach((component, index) => {
      const field = record?.symbol.fieldAt(index);
      bindPattern(component, record && field ? fieldMeaning(field, record, 0).type : UNKNOWN, context);
    });
  } else {
    // An enum's constants need no qualifier in a case label.
    const [site] = pattern[0] === Op.Name ? sitesOf(matched) : [];
    const isEnum = site?.symbol.ancestry.get().superclass?.isLanguageClass('Enum');
    const constant = isEnum && pattern[0] === Op.Name ? site?.symbol.field(pattern[1]) : undefined;
    if (site && constant && pattern[0] === Op.Name) read(fieldMeaning(constant, site, pattern[2]), context);
    else check(pattern, UNKNOWN, context);
  }
}

/** A generic record's pattern takes its type arguments from the value that it is matched against. */
function recordType(written: Type, matched: Type): Type {
  if (written.kind !== 'class' || !isRaw(written)) return written;
  const { thisType, typeParameters } = written.symbol;
  const inferred = substitute(
    thisType,
    inferenceFor(typeParameters, (bound) => bound),
  );
  for (const site of sitesOf(matched)) constrainSubtype(inferred, site);
  return instantiate(inferred);
}
