import type { FileEdges } from '../../src/facts/edges';
import type { FileFacts } from '../../src/languages/jvm/facts';
import { java } from '../../src/languages/java/java';
import { Project } from '../../src/languages/jvm/project';
import { parser } from './check';

/** Resolves again only what the project says has changed, as the index does. */
export class Session {
  readonly project: Project;
  readonly facts = new Map<string, FileFacts>();
  readonly edges = new Map<string, FileEdges>();

  constructor(
    private readonly read = (_file: string, text: string) => parser.read(text),
    private readonly resolverOf = (_file: string) => java.resolver,
  ) {
    this.project = new Project(resolverOf);
  }

  /** Returns the other files that had to be resolved again. */
  save(file: string, text: string | undefined) {
    const facts = text === undefined ? undefined : this.read(file, text);
    const changed = this.project.setDeclarations(file, facts?.declarations);
    this.facts.delete(file);
    this.edges.delete(file);
    const stale = [...this.edges]
      .filter(([, { dependsOn }]) => dependsOn.some((name) => changed.includes(name)))
      .map(([path]) => path);
    if (facts) this.facts.set(file, facts);
    for (const path of facts ? [...stale, file] : stale)
      this.edges.set(path, this.project.resolve(path, this.facts.get(path)!));
    return stale.sort();
  }

  resolvedAlone(file: string) {
    const project = new Project(this.resolverOf);
    for (const [path, { declarations }] of [...this.facts].reverse()) project.setDeclarations(path, declarations);
    return project.resolve(file, this.facts.get(file)!);
  }
}
