import { CONSTRUCTOR, Flag, INFERRED } from '../../jvm/declarations';
import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import type { MethodSymbol } from '../../jvm/symbols/members';
import { findType } from '../../jvm/symbols/scope';
import { Fit } from '../../jvm/types/compatibility';
import { upperBounds } from '../../jvm/types/hierarchy';
import { UNKNOWN, type ClassType, type Type } from '../../jvm/types/type';
import { isPropertyName, Trait } from '../declarations';
import type { Level } from '../symbols/kotlin-file';
import type { MemberName } from '../symbols/library';
import { membersIfAny, membersOf } from '../symbols/members';
import { classesOf } from '../types/kinds';
import type { Context } from './context';
import { bestOf, tryCandidate, type Arguments, type Choice } from './overloads';
import { extensionsInScope, implicitScopes, isVisible, localFunctions, type ImplicitScope } from './receivers';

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
  private extensions: Level[] | undefined;

  constructor(
    private readonly name: MemberName,
    private readonly call: Arguments,
    private readonly context: Context,
  ) {
    context.file.table.dependencies.note(name.presence);
  }

  /** What is left to go by when no `find` has. */
  guess(receiver?: Type): Choice | undefined {
    if (this.doubtful?.method.reference) return this.doubtful;
    const hinted = receiver
      ? this.onHints(receiver)
      : this.implicit().reduce<Choice | undefined>(
          (found, { type }) => found ?? (type && this.onHints(type)),
          undefined,
        );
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
    const methods = membersIfAny(symbol, this.name.text);
    const choice = methods.length > 0 ? this.choose(methods.filter(({ isStatic }) => isStatic)) : undefined;
    return choice ?? (this.name.isCapitalized ? this.findConstructor(symbol.memberClass(this.name.text)) : undefined);
  }

  findInPackage(packageName: string): Choice | undefined {
    const { file } = this.context;
    const { text, isCapitalized } = this.name;
    const constructors = isCapitalized ? constructorsOf(file.classInPackage(packageName, text)) : [];
    return this.choose([...constructors, ...file.membersInPackage(packageName, text)]);
  }

  findConstructor(symbol: ClassSymbol | undefined): Choice | undefined {
    return symbol && this.choose(constructorsOf(symbol));
  }

  /** For a name that stands alone. */
  findUnqualified(): Choice | undefined {
    const { name, context } = this;
    let choice = this.choose(localFunctions(name.text, context));
    for (const scope of this.implicit())
      choice ??= scope.type ? this.findOn(scope.type) : this.findStatic(scope.statics);
    if (choice) return choice;
    const type = name.isCapitalized ? findType(name.text, context.scope, context.file) : undefined;
    let constructors = constructorsOf(type?.kind === 'class' ? type.symbol : undefined);
    for (const level of context.file.levelsOf(name.text)) {
      // A function that is named after a class competes with its constructors.
      choice ??= this.choose([...constructors, ...level.methods], level);
      constructors = [];
    }
    return choice ?? this.choose(constructors);
  }

  private findMember(receiver: Type): Choice | undefined {
    if (receiver.kind === 'unknown') return undefined;
    const { name, context } = this;
    const choices: Choice[] = [];
    for (const site of classesOf(receiver, context.file)) {
      for (const method of membersIfAny(site.symbol, name.text))
        if (!method.isStatic) this.collect(method, site, undefined, choices);
      const inner = name.isCapitalized ? site.symbol.memberClass(name.text) : undefined;
      if (inner && !(inner.flags & Flag.Static))
        for (const method of constructorsOf(inner)) this.collect(method, site, undefined, choices);
    }
    if (choices.length === 0) for (const method of name.builtIns) this.collect(method, undefined, receiver, choices);
    if (choices.length === 0) return undefined;
    const sure = choices.filter(({ receiverFit }) => receiverFit === Fit.Yes);
    // A Java field is offered before its getter.
    return this.decide(isPropertyName(name.text) ? sure.slice(0, 1) : sure, false);
  }

  private findExtension(receiver: Type): Choice | undefined {
    for (const level of (this.extensions ??= extensionsInScope(this.name.text, this.implicit(), this.context))) {
      const choice = this.choose(level.methods, level, receiver);
      if (choice) return choice;
    }
    return undefined;
  }

  /** If just one of the classes that a library's value may be has the member. */
  private onHints(receiver: Type): Choice | undefined {
    const type = receiver.kind === 'variable' ? upperBounds(receiver)[0] : receiver;
    if (type?.kind !== 'unknown' || type.hints.length === 0 || COMMON_MEMBER.test(this.name.text)) return undefined;
    const [first, ...others] = type.hints.flatMap(
      (hint) => new Search(this.name, this.call, this.context).findMember(hint) ?? [],
    );
    return others.every(({ method }) => method === first?.method) ? first : undefined;
  }

  private choose(methods: MethodSymbol[], level?: Level, receiver?: Type): Choice | undefined {
    if (methods.length === 0) return undefined;
    const choices: Choice[] = [];
    for (const method of methods) this.collect(method, level?.holder, receiver, choices);
    const isImported = level?.isImported ?? false;
    return this.decide(
      choices.filter((choice) => choice.receiverFit === Fit.Yes || this.isPlausible(choice, isImported)),
      isImported,
    );
  }

  /** Whether an extension is likelier than a member that we cannot see of a library's class. */
  private isPlausible({ method }: Choice, isImported: boolean): boolean {
    const { file, member } = this.context;
    const isNear = isImported || method.owner.file === file;
    if (file.importsFromLibrary(this.name.text) && (!isNear || method === member)) return false;
    if (isNear) return true;
    return !method.reference ? !COMMON_MEMBER.test(this.name.text) : /[a-z][A-Z]/.test(this.name.text);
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
    method: MethodSymbol,
    site: ClassType | undefined,
    receiver: Type | undefined,
    choices: Choice[],
  ): void {
    if (!(method.flags & Trait.Extension) !== !receiver || !isVisible(method, this.context)) return;
    // What has no written type cannot use itself.
    if (method === this.context.member && method.declaration[3] === INFERRED) return;
    const choice = tryCandidate({ method, site, receiver }, this.call, this.context.file);
    if (choice && choice.fit !== Fit.No) choices.push(choice);
    // In a class with a library's ancestor, the overload that fits may be one that we cannot see.
    else if (choice?.receiverFit === Fit.Yes && !site?.symbol.ancestry.get().isOpen) this.misfit ??= choice;
  }

  private implicit(): ImplicitScope[] {
    return (this.scopes ??= implicitScopes(this.context));
  }
}

function constructorsOf(symbol: ClassSymbol | undefined): MethodSymbol[] {
  return symbol && !(symbol.flags & Flag.Alias) ? membersOf(symbol, CONSTRUCTOR) : [];
}
