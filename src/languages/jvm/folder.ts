import { UNKNOWN_VALUE, type Annotation, type NamedType, type ParameterDetails, type Value } from '../../facts/details';
import { namedClass } from './named-types';
import type { Resolver } from './project';
import type { ClassSymbol } from './symbols/class-symbol';
import type { FileScope } from './symbols/file-scope';
import { findType } from './symbols/scope';

/** Constants may refer to each other in a circle, or double at each step. */
const MAX_LOOK_UPS = 200;
const MAX_TEXT_LENGTH = 2 ** 16;

/** Gives written types and values the meaning that they have in one class. */
export class Folder {
  constructor(
    private readonly file: FileScope,
    private readonly within: ClassSymbol | undefined,
    private readonly resolverOf: (file: string) => Resolver,
  ) {}

  type({ name, arguments: parts }: NamedType): NamedType {
    const found = findType(name, this.within?.scope, this.file);
    const [first = '', ...rest] = name.split('.');
    const head =
      found?.kind === 'class' && !found.symbol.isOpaque
        ? namedClass(found.symbol)
        : { name: [this.file.importOf(first) ?? first, ...rest].join('.') };
    return parts ? { ...head, arguments: parts.map((part) => this.type(part)) } : head;
  }

  annotations(annotations: Annotation[]): Annotation[] {
    return annotations.map((annotation) => this.annotation(annotation));
  }

  variable<Variable extends ParameterDetails>(variable: Variable): Variable {
    return { ...variable, type: this.type(variable.type), annotations: this.annotations(variable.annotations) };
  }

  value(value: Value, budget = { lookUps: MAX_LOOK_UPS }): Value {
    if (typeof value !== 'object') return value;
    if (Array.isArray(value)) return value.map((element) => this.value(element));
    switch (value.kind) {
      case 'class':
        return { kind: 'class', type: this.type(value.type) };
      case 'annotation':
        return { kind: 'annotation', annotation: this.annotation(value.annotation) };
      case 'name':
        return this.constant(value.name, budget) ?? value;
      case 'sum':
        return sumOf(value.parts.map((part) => this.value(part, budget)));
      case 'unknown':
        return value;
    }
  }

  private annotation({ type, arguments: written, line }: Annotation): Annotation {
    const folded = Object.entries(written).map(([element, value]) => [element, this.value(value)] as const);
    return { type: this.type(type), arguments: Object.fromEntries(folded), line };
  }

  private constant(name: string, budget: { lookUps: number }): Value | undefined {
    if (budget.lookUps-- <= 0) return UNKNOWN_VALUE;
    const field = this.within && this.resolverOf(this.file.path).findField(name, this.within);
    const written = field?.declaration[3];
    if (!field || written === undefined || written === null) return undefined;
    return new Folder(field.owner.file, field.owner, this.resolverOf).value(written, budget);
  }
}

/** Adds from the left, as the languages do: `1 + 2 + "x"` is `"3x"`. */
function sumOf(values: Value[]): Value {
  const parts: Value[] = [];
  for (const value of values.flatMap((part) => (isSum(part) ? part.parts : [part]))) {
    const last = parts.at(-1);
    if (last === undefined || typeof last === 'object' || typeof value === 'object') {
      parts.push(value);
      continue;
    }
    const joined = typeof last === 'number' && typeof value === 'number' ? last + value : `${last}${value}`;
    if (String(joined).length > MAX_TEXT_LENGTH) return UNKNOWN_VALUE;
    parts[parts.length - 1] = joined;
  }
  return parts.length === 1 ? parts[0]! : { kind: 'sum', parts };
}

function isSum(value: Value): value is Extract<Value, { kind: 'sum' }> {
  return typeof value === 'object' && !Array.isArray(value) && value.kind === 'sum';
}
