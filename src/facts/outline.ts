import type { PlaceKind } from '../protocol/method';

/** What a file declares, in the terms that search, ranking and display need. Plain data. */
export interface Outline {
  packageName: string;
  types: TypeOutline[];
  /** In source order. */
  methods: MethodOutline[];
  /** The lines at which the grammar found an error or a missing token. */
  syntaxErrorLines: number[];
}

export interface TypeOutline {
  /** `Outer.Inner`, or `Outer$1` for an anonymous class. */
  name: string;
  kind: 'class' | 'interface' | 'enum' | 'record' | 'annotation';
  /** Simple names of what it extends and implements, libraries' types included. The resolver tells which they are. */
  supertypes: string[];
  /** Field and enum constant names. */
  fields: string[];
  startLine: number;
  endLine: number;
}

export interface MethodOutline {
  /** Unique in the file, and stable while the class and the parameter types are: `Cart.add(String,int)`. */
  key: string;
  /** The `name` of its type's outline. It is empty for a place that goes by its simple name alone. */
  typeName: string;
  /** `<init>` for a constructor or instance block, `<clinit>` for a static block, the field's name for its initializer. */
  simpleName: string;
  /** What the JVM calls it or its accessors, where an annotation gives them other names. */
  jvmNames?: string[];
  kind: PlaceKind;
  /** For people: `add(String sku, int units)`. */
  signature: string;
  /** Erased simple names: `List`, `int[]`. */
  parameterTypes: string[];
  startLine: number;
  /** The line of its name, which is below any annotations. */
  nameLine: number;
  endLine: number;
  /** UTF-16 offsets. The doc comment spans `docStart` to `start`; they are equal where there is none. */
  docStart: number;
  start: number;
  end: number;
  /** For a method of an anonymous or local class, the index in `methods` of the one that encloses it. */
  enclosing?: number;
  visibility: 'public' | 'protected' | 'package' | 'private';
  isStatic: boolean;
  hasBody: boolean;
  /** One statement that only returns or sets a field, or hands its arguments on to another method. */
  isTrivial: boolean;
  /** Conditions, loops, cases, catches and short-circuit operators. */
  branches: number;
  /** Simple names of the types in its `throw new` statements. */
  throws: string[];
  /** Its string literals, unescaped. A field's are here when the field has an initializer. */
  literals: { text: string; line: number }[];
}
