import type { Codebase, IndexedMethod, AnyRelation, Neighbour } from '../codebase/codebase';
import { viaPhrase } from '../protocol/edge-kinds';
import { CulpritError } from '../protocol/errors';
import {
  plainMethod,
  type Certainty,
  type ChainStep,
  type ClassName,
  type GraphEdge,
  type Method,
  type Via,
} from '../protocol/method';
import type { FoundPlace, RecordedPlace } from '../protocol/places';
import { testsIn } from './attachments/test-methods';
import { PlaceFinder } from './place-finder';

export interface RelatedMethod extends Method {
  /**
   * `call` is a call site; `override` links a method with one that it overrides or is overridden by. Any other is an
   * edge that a framework makes, as in a chain.
   */
  via: Via;
  detail?: string;
  line: number;
  certainty: Certainty;
}

export interface ListedRoute {
  verb: string;
  pattern: string;
  contextPaths: readonly string[];
  handler: Method;
  line: number;
}

const MOST_CHOICES_SHOWN = 20;

/** Read-only questions about one state of the workspace, answered in plain data. */
export class CodeBrowser {
  constructor(
    private readonly codebase: Codebase,
    /** What was left out of the index, and why. */
    readonly warnings: string[],
  ) {}

  edges(): AsyncIterable<GraphEdge> {
    return this.codebase.edges();
  }

  methodAt(file: string, line: number): Method | null {
    const method = this.codebase.methodAt(file, line);
    return method ? plainMethod(method) : null;
  }

  classAt(file: string, line: number): ClassName | null {
    const packageName = this.codebase.file(file)?.packageName;
    const typeName = this.codebase.methodAt(file, line)?.outline.typeName.replaceAll('.', '$') ?? '';
    return packageName === undefined ? null : { packageName, typeName };
  }

  async tests(only?: string): Promise<Method[]> {
    const tests: Method[] = [];
    for (const file of this.codebase.files) {
      const isMeant = only ? file.file === only : file.isTest && file.isCode;
      if (isMeant) tests.push(...testsIn(file, await this.codebase.text(file.file)).map(plainMethod));
    }
    return tests;
  }

  findPlaces(places: readonly RecordedPlace[]): Promise<(FoundPlace | null)[]> {
    const finder = new PlaceFinder(this.codebase);
    return Promise.all(places.map((place) => finder.find(place)));
  }

  /** Includes what the method overrides, because its callers often call that instead. */
  callers(idOrName: string): Promise<RelatedMethod[]> {
    return this.related(idOrName, ['callers', 'overridden', 'sources']);
  }

  /** Includes the method's overriders, because a call to it may land in any of them. */
  callees(idOrName: string): Promise<RelatedMethod[]> {
    return this.related(idOrName, ['callees', 'overriders', 'targets']);
  }

  /** All routes, or those that would take a request such as `POST /orders/42`. */
  routes(request?: string): ListedRoute[] {
    const { application } = this.codebase;
    const [, verb, path] = /^\s*(?:([A-Za-z]+)\s+)?(\S*)/.exec(request ?? '')!;
    const routes = path ? application.handlersOf({ verb, path }).map(({ route }) => route) : application.routes;
    return routes.map(({ verb, pattern, contextPaths, place, line }) => {
      return { verb, pattern, contextPaths, handler: plainMethod(place), line };
    });
  }

  /** A shortest way that control can take from one place to another, as a chain. It is empty if there is none. */
  async path(from: string, to: string): Promise<(ChainStep & { relation?: string })[]> {
    const first = this.choose(from);
    const edges = await this.codebase.path([first], this.choose(to));
    if (!edges) return [];
    return [undefined, ...edges].map((edge, index) => {
      const [method, next] = [edge?.method ?? first, edges[index]];
      const way = edge && { via: edge.via, ...(edge.detail && { detail: edge.detail }), relation: viaPhrase(edge) };
      return {
        ...plainMethod(method),
        ...way,
        line: next && next.via !== 'override' ? next.line : method.outline.nameLine,
      };
    });
  }

  async source(idOrName: string): Promise<Method & { source: string }> {
    const method = this.choose(idOrName);
    const lines = (await this.codebase.text(method.file)).split(/\r\n|\r|\n/);
    return { ...plainMethod(method), source: lines.slice(method.startLine - 1, method.endLine).join('\n') };
  }

  private async related(idOrName: string, relations: AnyRelation[]): Promise<RelatedMethod[]> {
    const origin = [this.choose(idOrName)];
    const neighbours = await Promise.all(relations.map((relation) => this.codebase.neighbours(origin, relation)));
    return neighbours.flat().map(relatedMethod);
  }

  /** Takes an id, or the end of a qualified name (`total`, `Cart.total`) that only one method has. */
  private choose(idOrName: string): IndexedMethod {
    const byId = this.codebase.method(idOrName);
    if (byId) return byId;
    // The name of a group of settings has dots of its own.
    const matches = [...new Set([idOrName, idOrName.slice(idOrName.lastIndexOf('.') + 1)])]
      .flatMap((simpleName) => this.codebase.methodsNamed(simpleName))
      .filter(({ file, name }) => `.${this.codebase.file(file)?.packageName}.${name}`.endsWith(`.${idOrName}`));
    const [first, second] = matches;
    if (!first) {
      throw new CulpritError(
        'input',
        `No method is called ${idOrName}. Give a method's id, or a name like Cart.total.`,
      );
    }
    if (second) {
      const ids = matches.slice(0, MOST_CHOICES_SHOWN).map(({ id }) => id);
      throw new CulpritError(
        'input',
        `${matches.length} methods are called ${idOrName}. Give an id:\n${ids.join('\n')}`,
      );
    }
    return first;
  }
}

function relatedMethod({ method, via, detail, line, certainty }: Neighbour): RelatedMethod {
  return { ...plainMethod(method), via: via === 'caller' ? 'call' : via, ...(detail && { detail }), line, certainty };
}
