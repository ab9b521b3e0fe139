import type { FileEdges } from '../../facts/edges';
import { changedNames } from './changed-names';
import type { Bodies, Declarations, FileFacts } from './facts';
import { Recorder } from './recorder';
import { resolveDetails } from './resolve-details';
import type { ClassSymbol } from './symbols/class-symbol';
import type { FileScope } from './symbols/file-scope';
import type { FieldSymbol } from './symbols/members';
import { qualify, SymbolTable, type FileScopeClass } from './symbols/symbol-table';

/** A language's own rules for what names and code mean. */
export interface Resolver {
  /** For a language whose files see other names than Java's do. */
  scopeClass?: FileScopeClass;
  /** Records the edges, the supertypes and the noted calls of one file. */
  resolveBodies(file: FileScope, bodies: Bodies, recorder: Recorder): void;
  /** The field that a name such as `PATH` or `Routes.ORDERS` means in the body of a class. Constants fold through it. */
  findField(name: string, within: ClassSymbol): FieldSymbol | undefined;
}

/** The declarations of all files in all languages, against which the bodies of any one are resolved. */
export class Project {
  private readonly declarations = new Map<string, Declarations>();
  private readonly filesByClass = new Map<string, string[]>();
  private readonly filesByMember = new Map<string, string[]>();
  private symbols: SymbolTable | undefined;

  constructor(private readonly resolverOf: (file: string) => Resolver) {}

  /**
   * Adds, replaces or removes a file. Returns the names whose meaning changed: every file whose `dependsOn` holds
   * one of them must be resolved again, and so must this file.
   */
  setDeclarations(file: string, declarations: Declarations | undefined): string[] {
    const before = this.declarations.get(file);
    if (before?.packageName === declarations?.packageName && before?.unit === declarations?.unit) return [];
    relist(this.filesByClass, file, namesOf(before, 'topLevelNames'), namesOf(declarations, 'topLevelNames'));
    relist(this.filesByMember, file, namesOf(before, 'packageMembers'), namesOf(declarations, 'packageMembers'));
    if (declarations) this.declarations.set(file, declarations);
    else this.declarations.delete(file);
    // Symbols are built on demand, so starting afresh costs only what the next file needs.
    this.symbols = undefined;
    return changedNames(before, declarations);
  }

  /** The facts must come from the same text as the file's declarations. Earlier calls have no bearing on the result. */
  resolve(file: string, { bodies, details }: Pick<FileFacts, 'bodies' | 'details'>): FileEdges {
    const scopeClassOf = (path: string): FileScopeClass | undefined => this.resolverOf(path).scopeClass;
    const symbols =
      this.symbols ?? new SymbolTable(this.declarations, this.filesByClass, this.filesByMember, scopeClassOf);
    // Symbols are kept only if they are whole: not after an exception, and not after cyclic inheritance.
    this.symbols = undefined;
    const scope = symbols.sourceFile(file);
    if (!scope) throw new Error(`${file} was not declared.`);
    const recorder = new Recorder();
    this.resolverOf(file).resolveBodies(scope, bodies, recorder);
    const resolved = resolveDetails({ ...details, notedCalls: recorder.notedCalls }, scope, this.resolverOf);
    if (!symbols.dependencies.sawCycle) this.symbols = symbols;
    return { ...recorder.finish(), details: resolved, dependsOn: symbols.dependencies.takeNames() };
  }
}

function namesOf(declarations: Declarations | undefined, list: 'topLevelNames' | 'packageMembers'): string[] {
  return [...new Set(declarations?.[list])].map((name) => qualify(declarations!.packageName, name));
}

function relist(filesByName: Map<string, string[]>, file: string, before: string[], after: string[]): void {
  for (const name of before) {
    const others = filesByName.get(name)?.filter((other) => other !== file) ?? [];
    if (others.length > 0) filesByName.set(name, others);
    else filesByName.delete(name);
  }
  for (const name of after) filesByName.set(name, [...(filesByName.get(name) ?? []), file].sort());
}
