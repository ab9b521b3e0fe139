import type { MethodOutline, Outline, TypeOutline } from '../../facts/outline';

export interface OutlinedPlace {
  outline: MethodOutline;
  enclosing: OutlinedPlace | undefined;
}

/** Collects a file's types and places, and hands out their names. */
export class OutlineCollector {
  private readonly types: TypeOutline[] = [];
  private readonly places: OutlinedPlace[] = [];
  private readonly uses = new Map<string, number>();

  /** The name that javac gives the next local class, or anonymous class if `simpleName` is empty. */
  localClassName(enclosingType: string, simpleName: string): string {
    return `${enclosingType}$${this.countUse(`${enclosingType} ${simpleName}`)}${simpleName}`;
  }

  addType(type: TypeOutline): void {
    this.types.push(type);
  }

  /** Returns the place's key. */
  keepPlace(place: OutlinedPlace): string {
    const { typeName, simpleName, kind, parameterTypes } = place.outline;
    const parameters = kind === 'method' || kind === 'constructor' ? `(${parameterTypes.join(',')})` : '';
    const key = `${typeName}.${simpleName}${parameters}`;
    const use = this.countUse(key);
    this.places.push(place);
    return (place.outline.key = use === 1 ? key : `${key}#${use}`);
  }

  toOutline(packageName: string, errorLines: number[]): Outline {
    this.places.sort((a, b) => a.outline.start - b.outline.start);
    const indexes = new Map(this.places.map((place, index) => [place, index]));
    for (const { outline, enclosing } of this.places) {
      outline.literals.sort((a, b) => a.line - b.line);
      const index = enclosing && indexes.get(enclosing);
      if (index !== undefined) outline.enclosing = index;
    }
    return {
      packageName,
      types: this.types.sort((a, b) => a.startLine - b.startLine),
      methods: this.places.map(({ outline }) => outline),
      syntaxErrorLines: [...new Set(errorLines)],
    };
  }

  private countUse(name: string): number {
    const count = (this.uses.get(name) ?? 0) + 1;
    this.uses.set(name, count);
    return count;
  }
}
