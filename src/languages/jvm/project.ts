import type { ClassCode } from '../java/code';
import type { FileEdges } from '../../facts/edges';
import type { Bodies, Declarations } from './facts';
import { attributeClass } from '../java/attribution/classes';
import { changedNames } from './changed-names';
import { Recorder } from './recorder';
import { qualify, SymbolTable } from './symbols/symbol-table';

/** The declarations of all files, against which the bodies of any one are resolved. */
export class Project {
  private readonly declarations = new Map<string, Declarations>();
  private readonly filesByClass = new Map<string, string[]>();
  private symbols: SymbolTable | undefined;

  /**
   * Adds, replaces or removes a file. Returns the names whose meaning changed: every file whose `dependsOn` holds
   * one of them must be resolved again, and so must this file.
   */
  setDeclarations(file: string, declarations: Declarations | undefined): string[] {
    const before = this.declarations.get(file);
    if (before?.packageName === declarations?.packageName && before?.unit === declarations?.unit) return [];
    for (const name of classNamesOf(before)) {
      const others = this.filesByClass.get(name)?.filter((other) => other !== file) ?? [];
      if (others.length > 0) this.filesByClass.set(name, others);
      else this.filesByClass.delete(name);
    }
    for (const name of classNamesOf(declarations)) {
      this.filesByClass.set(name, [...(this.filesByClass.get(name) ?? []), file].sort());
    }
    if (declarations) this.declarations.set(file, declarations);
    else this.declarations.delete(file);
    // Symbols are built on demand, so starting afresh costs only what the next file needs.
    this.symbols = undefined;
    return changedNames(before, declarations);
  }

  /** `bodies` must come from the same text as the file's declarations. Earlier calls have no bearing on the result. */
  resolve(file: string, bodies: Bodies): FileEdges {
    const symbols = this.symbols ?? new SymbolTable(this.declarations, this.filesByClass);
    // Symbols are kept only if they are whole: not after an exception, and not after cyclic inheritance.
    this.symbols = undefined;
    const recorder = new Recorder();
    const classes = symbols.sourceFile(file)?.classes ?? [];
    (JSON.parse(bodies) as ClassCode[]).forEach((code, index) => {
      const symbol = classes[index];
      if (symbol) attributeClass(symbol, code, recorder);
    });
    if (!symbols.dependencies.sawCycle) this.symbols = symbols;
    return recorder.finish(symbols.dependencies.takeNames());
  }
}

function classNamesOf(declarations: Declarations | undefined): string[] {
  return declarations?.topLevelNames.map((name) => qualify(declarations.packageName, name)) ?? [];
}
