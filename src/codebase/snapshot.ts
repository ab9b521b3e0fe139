import type { MemberReference } from '../facts/edges';
import type { ResolvedFile } from '../facts/resolved-file';
import { ApplicationNames } from '../frameworks/application-names';
import { deriveEdges } from '../frameworks/frameworks';
import { generatedPlaces, isInGeneratedFolder } from '../frameworks/generated';
import type { Names } from '../frameworks/names';
import { Program } from '../frameworks/program/program';
import { otherLanguageOf } from '../languages/endings';
import { CulpritError } from '../protocol/errors';
import type { GraphEdge, Method } from '../protocol/method';
import { encodeDerived, Links } from './analysis/links';
import type { BundleMessage, Codebase, FileField, IndexedFile, IndexedMethod, IndexedType } from './codebase';
import type { MethodField, Neighbour, AnyRelation, TextField, UnindexedFile } from './codebase';
import type { Graph } from './graph/graph';
import type { GraphVersion } from './graph/graph-version';
import { GraphView } from './graph/graph-view';
import { Members } from './graph/members';
import { ReverseEdges } from './graph/reverse-edges';
import { keyOf } from './graph/schema';
import { Hierarchy } from './hierarchy';
import { indexFiles } from './indexed-files';
import { MethodNames } from './method-names';
import { ResolvedRecord } from './resolved-record';
import { isParsed, isSearched, recordsThat, type SourceRecords } from './source-record';
import { lastSegment } from './text/content-fields';
import type { Segment } from './text/segment';
import { TextIndex } from './text/text-index';

/** A workspace at one moment. Its look-up tables and text fields are built when they are first asked for. */
export class Snapshot implements Codebase {
  readonly files: readonly IndexedFile[];
  readonly methods: readonly IndexedMethod[];
  readonly version: GraphVersion;
  readonly textIndex: TextIndex;
  private readonly filesByPath: ReadonlyMap<string, IndexedFile>;
  private readonly members: Members;
  private readonly graph: GraphView;
  private readonly hierarchy: Hierarchy;
  private methodNames?: MethodNames;
  private typesByName?: ReadonlyMap<string, IndexedType[]>;
  private messages?: readonly BundleMessage[];
  private resolved?: readonly ResolvedFile[];
  private linked?: Program;
  private names?: Names<IndexedMethod>;

  /** `known.derived` spares the frameworks' step, if it is what that step gave for the same facts. */
  constructor(
    private readonly records: SourceRecords,
    graph: Graph,
    known: { previous?: Snapshot; derived?: Links; segment?: Segment },
  ) {
    const searched = recordsThat(isSearched, records);
    this.textIndex = new TextIndex(searched, known.previous?.textIndex.reusable ?? known.segment);
    ({ files: this.files, methods: this.methods } = indexFiles(searched, known.previous));
    this.filesByPath = new Map(this.files.map((file) => [file.file, file]));
    this.members = new Members(this.files);
    this.hierarchy = new Hierarchy(records, this);
    this.version = { records, derived: known.derived ?? this.deriveLinks() };
    this.graph = new GraphView(graph, this.version, this, this.members);
  }

  get resolvedFiles(): readonly ResolvedFile[] {
    return (this.resolved ??= recordsThat(isParsed, this.records).map((record) => new ResolvedRecord(record)));
  }

  get application(): Names<IndexedMethod> {
    return (this.names ??= new ApplicationNames(this.program, {
      find: (reference) => this.members.method(keyOf(reference))!,
      referenceTo: ({ file, outline }) => ({ file, key: outline.key }),
      isGenerated: this.generatedTest(),
    }));
  }

  get bundleMessages(): readonly BundleMessage[] {
    return (this.messages ??= this.resolvedFiles
      .filter(({ language }) => language === 'Properties')
      .flatMap(({ file, entries }) =>
        entries.flatMap(({ kind, key, text }) => (kind === 'message' ? { file, key, text } : [])),
      ));
  }

  get unindexed(): UnindexedFile[] {
    return [...this.records.values()].flatMap(({ file, reason }) => {
      const otherLanguage = reason && otherLanguageOf(file);
      return reason ? { file, reason, ...(otherLanguage && { otherLanguage }) } : [];
    });
  }

  method(id: string): IndexedMethod | undefined {
    // Both a path and a key may hold the separator.
    for (let end = id.indexOf('#'); end >= 0; end = id.indexOf('#', end + 1)) {
      const file = id.slice(0, end);
      const method = this.file(file) && this.members.method(keyOf({ file, key: id.slice(end + 1) }));
      if (method) return method;
    }
    return undefined;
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
    return (this.methodNames ??= new MethodNames(this.methods)).find(simpleName);
  }

  typesNamed(simpleName: string): readonly IndexedType[] {
    this.typesByName ??= groupBy(
      this.files.flatMap((file) => file.types.map((type) => ({ file, type }))),
      ({ type }) => lastSegment(type.name),
    );
    return this.typesByName.get(simpleName) ?? [];
  }

  supertypesOf(type: IndexedType): IndexedType[] {
    return this.hierarchy.supertypesOf(type);
  }

  subtypesOf(type: IndexedType): IndexedType[] {
    return this.hierarchy.subtypesOf(type);
  }

  methodField(field: MethodField): TextField {
    return this.textIndex.field(field);
  }

  fileField(field: FileField): TextField {
    return this.textIndex.field(field);
  }

  async text(file: string): Promise<string> {
    const parsed = this.records.get(file)?.parsed;
    if (!parsed)
      throw new CulpritError('input', `${file} is not in the index. Check that it exists and is not excluded.`);
    return parsed.text;
  }

  neighbours(methods: readonly Method[], relation: AnyRelation): Promise<Neighbour[]> {
    return this.graph.neighbours(methods, relation);
  }

  nearby(methods: readonly Method[], relation: AnyRelation): Neighbour[] {
    return this.graph.nearby(methods, relation);
  }

  path(from: readonly Method[], to: Method): Promise<Neighbour[] | undefined> {
    return this.graph.path(from, to);
  }

  edges(): AsyncIterable<GraphEdge> {
    return this.graph.edges();
  }

  private get program(): Program {
    return (this.linked ??= new Program(this.resolvedFiles, new ReverseEdges(this.records, this.members)));
  }

  private deriveLinks(): Links {
    const startLineOf = (place: MemberReference): number | undefined => this.members.method(keyOf(place))?.startLine;
    return Links.of(encodeDerived(deriveEdges(this.program), generatedPlaces(this.program), startLineOf));
  }

  private generatedTest(): (method: IndexedMethod) => boolean {
    const byFolder = this.files.map(({ file }) => isInGeneratedFolder(file));
    const marked = new Set(Array.from(this.version.derived.generated, (key) => this.members.method(key)));
    return (method) => byFolder[method.fileOrdinal] || marked.has(method);
  }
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
