import type { TypeOutline } from '../facts/outline';
import { CulpritError } from '../protocol/errors';
import type { GraphEdge, Method } from '../protocol/method';
import { readBundle } from '../languages/resources/bundle';
import type {
  BundleMessage,
  Codebase,
  FileField,
  IndexedFile,
  IndexedMethod,
  MethodField,
  Neighbour,
  Relation,
  TextField,
} from './codebase';
import { isJavaFile, isTestFile } from './files/path-rules';
import type { Graph } from './graph/graph';
import { GraphView } from './graph/graph-view';
import { methodId } from './graph/schema';
import { javaRecordsOf, type JavaRecord, type SourceRecords } from './source-record';
import { CONTENT_FIELDS, lastSegment } from './text/content-fields';
import { InvertedField, type Vocabulary } from './text/inverted-index';
import { TermCounter } from './text/term-counter';

type NamedType = { file: IndexedFile; type: TypeOutline };

/** A workspace at one moment. Its look-up tables and text fields are built when they are first asked for. */
export class Snapshot implements Codebase {
  readonly files: readonly IndexedFile[];
  readonly methods: readonly IndexedMethod[];
  private readonly javaRecords: readonly JavaRecord[];
  private readonly filesByPath: ReadonlyMap<string, IndexedFile>;
  private readonly graph: GraphView;
  private readonly textFields = new Map<MethodField | FileField, TextField>();
  private methodsByName?: ReadonlyMap<string, IndexedMethod[]>;
  private typesByName?: ReadonlyMap<string, NamedType[]>;
  private messages?: readonly BundleMessage[];

  constructor(
    private readonly records: SourceRecords,
    private readonly vocabulary: Vocabulary,
    graph: Graph,
    previous?: Snapshot,
  ) {
    const methods: IndexedMethod[] = [];
    this.javaRecords = javaRecordsOf(records);
    this.files = this.javaRecords.map((record, ordinal) => {
      const known = previous?.file(record.file);
      const file =
        known && isInPlace(known, record, ordinal, methods.length) ? known : indexFile(record, ordinal, methods.length);
      for (const method of file.methods) methods.push(method);
      return file;
    });
    this.methods = methods;
    this.filesByPath = new Map(this.files.map((file) => [file.file, file]));
    this.graph = new GraphView(graph, this.files);
  }

  get bundleMessages(): readonly BundleMessage[] {
    return (this.messages ??= [...this.records.values()].flatMap(({ file, parsed }) =>
      parsed && !isJavaFile(file) ? readBundle(parsed.text).map(({ key, text }) => ({ file, key, text })) : [],
    ));
  }

  method(id: string): IndexedMethod | undefined {
    return this.graph.method(id);
  }

  file(file: string): IndexedFile | undefined {
    return this.filesByPath.get(file);
  }

  methodAt(file: string, line: number): IndexedMethod | undefined {
    const around =
      this.file(file)?.methods.filter(({ startLine, endLine }) => startLine <= line && line <= endLine) ?? [];
    const encloses = ({ outline: outer }: IndexedMethod, { outline: inner }: IndexedMethod): boolean =>
      outer.start <= inner.start && inner.end <= outer.end && inner.end - inner.start < outer.end - outer.start;
    return around.find((method) => !around.some((other) => encloses(method, other)));
  }

  methodsNamed(simpleName: string): readonly IndexedMethod[] {
    this.methodsByName ??= groupBy(this.methods, ({ outline }) => outline.simpleName);
    return this.methodsByName.get(simpleName) ?? [];
  }

  typesNamed(simpleName: string): readonly NamedType[] {
    this.typesByName ??= groupBy(
      this.files.flatMap((file) => file.types.map((type) => ({ file, type }))),
      ({ type }) => lastSegment(type.name),
    );
    return this.typesByName.get(simpleName) ?? [];
  }

  methodField(field: MethodField): TextField {
    return this.textField(field);
  }

  fileField(field: FileField): TextField {
    return this.textField(field);
  }

  async text(file: string): Promise<string> {
    const parsed = this.records.get(file)?.parsed;
    if (!parsed)
      throw new CulpritError('input', `${file} is not in the index. Check that it exists and is not excluded.`);
    return parsed.text;
  }

  neighbours(methods: readonly Method[], relation: Relation): Promise<Neighbour[]> {
    return this.graph.neighbours(methods, relation);
  }

  edges(): AsyncIterable<GraphEdge> {
    return this.graph.edges();
  }

  /** Builds all text fields now, so that the first search need not. */
  prepareSearch(): void {
    for (const field of [...CONTENT_FIELDS, 'path'] as const) this.textField(field);
  }

  private textField(field: MethodField | FileField): TextField {
    if (!this.textFields.has(field)) this.textFields.set(field, this.invert(field));
    return this.textFields.get(field)!;
  }

  private invert(field: MethodField | FileField): TextField {
    if (field === 'path') {
      const paths = this.files.map(({ file }) => file.slice(0, -'.java'.length));
      return new InvertedField(this.vocabulary, [new TermCounter().count('', [paths])], 0);
    }
    const blocks = this.javaRecords.map(({ parsed }) => parsed.terms);
    return new InvertedField(this.vocabulary, blocks, CONTENT_FIELDS.indexOf(field));
  }
}

/** Whether a file of an earlier snapshot has the same content and the same ordinals, and so can be shared. */
function isInPlace(known: IndexedFile, { parsed }: JavaRecord, ordinal: number, firstMethod: number): boolean {
  const hasSameOrdinals = known.ordinal === ordinal && (known.methods[0]?.ordinal ?? firstMethod) === firstMethod;
  return hasSameOrdinals && known.types === parsed.outline.types;
}

function indexFile({ file, parsed }: JavaRecord, fileOrdinal: number, firstMethod: number): IndexedFile {
  const { packageName, types, methods: outlines } = parsed.outline;
  const methods = outlines.map((outline, place): IndexedMethod => {
    const { key, typeName, simpleName, signature, startLine, endLine } = outline;
    const [id, name] = [methodId(file, key), `${typeName}.${simpleName}`];
    return { id, file, name, signature, startLine, endLine, ordinal: firstMethod + place, fileOrdinal, outline };
  });
  return { ordinal: fileOrdinal, file, packageName, isTest: isTestFile(file), types, methods };
}

function groupBy<Item>(items: readonly Item[], nameOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(nameOf(item));
    if (group) group.push(item);
    else groups.set(nameOf(item), [item]);
  }
  return groups;
}
