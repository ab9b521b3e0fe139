import { CONSTRUCTOR, Flag, INFERRED } from '../../jvm/declarations';
import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import type { MethodSymbol } from '../../jvm/symbols/members';
import { findType } from '../../jvm/symbols/scope';
import { Fit } from '../../jvm/types/compatibility';
import { upperBounds } from '../../jvm/types/hierarchy';
import { UNKNOWN, type ClassType, type Type } from '../../jvm/types/type';
import { propertyName, Trait } from '../declarations';
import type { Level } from '../symbols/kotlin-file';
import { BUILT_IN } from '../symbols/library';
import { membersOf } from '../symbols/members';
import { classesOf } from '../types/kinds';
import type { Context } from './context';
import { bestOf, tryCandidate, type Arguments, type Choice } from './overloads';
import { implicitScopes, isVisible, type ImplicitScope } from './receivers';

/** These are too likely to be members of a library's own class for anything else to be guessed. */
const COMMON_MEMBER =
  /^:?(get|set|value|size|add|remove|contains|isEmpty|toString|equals|hashCode|invoke|close|name|iterator)$/;

/**
 * Looks for a function or property through the scopes in the order of their priority. Each `find` ends at the first
 * level where a candidate fits.
 */
export class Search {
  /** The first extension that fits only if a library's class is what it seems. */
  private doubtful: Choice | undefined;
  /** The first candidate that takes the number of arguments, though not their types. */
  private misfit: Choice | undefined;
  private scopes: ImplicitScope[] | undefined;

  constructor(
    private readonly name: string,
    private readonly call: Arguments,
    private readonly context: Context,
  ) {}

  /** What is left to go by when no `find` has. */
  guess(receiver?: Type): Choice | undefined {
    if (this.doubtful?.method.reference) return this.doubtful;
    const hinted = this.onHints(receiver ? [receiver] : this.implicit().map(({ type }) => type ?? UNKNOWN));
    const choice =
      hinted ?? this.doubtful ?? this.misfit ?? (receiver ? undefined : (this.findExtension(UNKNOWN) ?? this.doubtful));
    if (choice && choice !== this.doubtful) choice.isGuessed = true;
    return choice;
  }

  /** After a value and a dot. */
  findOn(receiver: Type): Choice | undefined {
    return this.findMember(receiver) ?? this.findExtension(receiver);
  }

  /** After the name of a class and a dot. */
  findStatic(symbol: ClassSymbol): Choice | undefined {
    const statics = membersOf(symbol, this.name).filter(({ isStatic }) => isStatic);
    return this.choose(statics, undefined, undefined) ?? this.findConstructor(symbol.memberClass(this.name));
  }

  findInPackage(packageName: string): Choice | undefined {
    const { file } = this.context;
    const methods = file.membersInPackage(packageName, this.name);
    return this.choose(
      [...constructorsOf(file.classInPackage(packageName, this.name)), ...methods],
      undefined,
      undefined,
    );
  }

  findConstructor(symbol: ClassSymbol | undefined): Choice | undefined {
    return symbol && this.choose(constructorsOf(symbol), undefined, undefined);
  }

  /** For a name that stands alone. */
  findUnqualified(): Choice | undefined {
    const { name, context } = this;
    let choice = this.findLocal(undefined);
    const type = /^\p{Lu}|^_/u.test(name) ? findType(name, context.scope, context.file) : undefined;
    const symbol = type?.kind === 'class' ? type.symbol : undefined;
    // A nested or local class is nearer than anything at the top level.
    const isNear = symbol && (symbol.outer || (symbol.headerScope !== undefined && !(symbol.flags & Flag.Static)));
    for (const scope of this.implicit()) {
      choice ??= scope.type ? this.findOn(scope.type) : this.findStatic(scope.statics);
    }
    if (isNear) choice ??= this.findConstructor(symbol);
    let constructors = isNear ? [] : constructorsOf(symbol);
    for (const level of choice ? [] : context.file.levelsOf(name)) {
      // A function that is named after a class competes with its constructors.
      choice ??= this.choose([...constructors, ...level.methods], level, undefined);
      constructors = [];
    }
    return choice ?? this.choose(constructors, undefined, undefined);
  }

  findMember(receiver: Type): Choice | undefined {
    const { name, context } = this;
    const choices: Choice[] = [];
    for (const site of classesOf(receiver, context.file)) {
      const methods = membersOf(site.symbol, name).filter(({ isStatic }) => !isStatic);
      this.collect(methods, site, undefined, choices);
      const inner = /^\p{Lu}/u.test(name) ? site.symbol.memberClass(name) : undefined;
      if (inner && !(inner.flags & Flag.Static)) this.collect(constructorsOf(inner), site, undefined, choices);
    }
    if (choices.length === 0)
      this.collect(context.file.library.membersIn(BUILT_IN, name), undefined, receiver, choices);
    const sure = choices.filter(({ receiverFit }) => receiverFit === Fit.Yes);
    // A Java field is offered before its getter.
    return this.decide(name.startsWith(propertyName('')) ? sure.slice(0, 1) : sure, false);
  }

  private findExtension(receiver: Type): Choice | undefined {
    const { name, context } = this;
    let choice = this.findLocal(receiver);
    for (const { type } of choice ? [] : this.implicit()) {
      for (const site of type && !choice ? classesOf(type, context.file) : []) {
        choice ??= this.choose(membersOf(site.symbol, name), { site }, receiver);
      }
    }
    for (const level of choice ? [] : context.file.levelsOf(name))
      choice ??= this.choose(level.methods, level, receiver);
    return choice;
  }

  private findLocal(receiver: Type | undefined): Choice | undefined {
    const methods: MethodSymbol[] = [];
    for (let link = this.context.environment; link; link = link.parent) {
      if (link.kind === 'function' && link.name === this.name) methods.push(link.method);
    }
    return this.choose(methods, undefined, receiver);
  }

  /** If just one of the classes that a library's value may be has the member. */
  private onHints(receivers: Type[]): Choice | undefined {
    if (COMMON_MEMBER.test(this.name)) return undefined;
    const hints = receivers.flatMap(upperBounds).flatMap((type) => (type.kind === 'unknown' ? type.hints : []));
    const [first, ...others] = hints.flatMap(
      (hint) => new Search(this.name, this.call, this.context).findMember(hint) ?? [],
    );
    return others.every(({ method }) => method === first?.method) ? first : undefined;
  }

  private choose(
    methods: MethodSymbol[],
    from: (Partial<Level> & { site?: ClassType }) | undefined,
    receiver: Type | undefined,
  ): Choice | undefined {
    if (methods.length === 0) return undefined;
    const choices: Choice[] = [];
    this.collect(methods, from?.site ?? from?.holder?.thisType, receiver, choices);
    const isImported = from?.isImported ?? false;
    return this.decide(
      choices.filter((choice) => choice.receiverFit === Fit.Yes || this.isPlausible(choice, isImported)),
      isImported,
    );
  }

  /** Whether an extension is likelier than a member that we cannot see of a library's class. */
  private isPlausible({ method }: Choice, isImported: boolean): boolean {
    const { file, member } = this.context;
    const isNear = isImported || method.owner.file === file;
    if (file.importsFromLibrary(this.name) && (!isNear || method === member)) return false;
    if (isNear) return true;
    return !method.reference ? !COMMON_MEMBER.test(this.name) : /[a-z][A-Z]/.test(this.name);
  }

  private decide(choices: Choice[], isImported: boolean): Choice | undefined {
    if (choices.length === 0) return undefined;
    const best = bestOf(choices, this.call, this.context.file);
    if (best.receiverFit === Fit.Yes && !(best.method.flags & Trait.LastResort)) return best;
    // A file imports an extension because it uses it.
    best.isGuessed ||= !isImported && best.receiverFit !== Fit.Yes;
    if (
      !this.doubtful ||
      (best.method.reference && (best.likeness > this.doubtful.likeness || !this.doubtful.method.reference))
    )
      this.doubtful = best;
    return undefined;
  }

  private collect(
    methods: MethodSymbol[],
    site: ClassType | undefined,
    receiver: Type | undefined,
    choices: Choice[],
  ): void {
    for (const method of methods) {
      if (!(method.flags & Trait.Extension) !== !receiver || !isVisible(method, this.context)) continue;
      // What has no written type cannot use itself.
      if (method === this.context.member && method.declaration[3] === INFERRED) continue;
      const choice = tryCandidate({ method, site, receiver }, this.call, this.context.file);
      if (choice && choice.fit !== Fit.No) choices.push(choice);
      // In a class with a library's ancestor, the overload that fits may be one that we cannot see.
      else if (choice?.receiverFit === Fit.Yes && !(site && site.symbol.ancestry.get().isOpen)) this.misfit ??= choice;
    }
  }

  private implicit(): ImplicitScope[] {
    return (this.scopes ??= implicitScopes(this.context));
  }
}

function constructorsOf(symbol: ClassSymbol | undefined): MethodSymbol[] {
  return symbol && !(symbol.flags & Flag.Alias) ? membersOf(symbol, CONSTRUCTOR) : [];
}
