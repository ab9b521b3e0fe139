import type { MemberReference } from '../facts/edges';
import { beansNamed, beansOfType } from './beans/beans';
import { sitesOfWiring } from './beans/injection-points';
import { messagesOf, usersOfMessage } from './messages';
import type { Bean, Gate, Message, Names, Request, Route, RouteMatch, Setting, Site, SqlSite } from './names';
import { distinct } from './program/collections';
import { simpleNameOf, siteOf, type Place } from './program/members';
import { usersOfConstant } from './program/mentions';
import type { Program } from './program/program';
import { contractHandlers } from './routes/contracts';
import { gatesOf } from './routes/gates';
import { matcherOf, routesOf } from './routes/routes';
import { brokenSettings, settingNamed } from './settings/settings';
import { sitesOfColumn, sitesOfConstraint, sitesOfTable, sqlAt } from './sql/schema';
import { statementsNamed } from './sql/statements';
import { templatesNamed } from './templates';

/** Turns a program's places into the caller's own, and back. */
export interface Places<Own> {
  find(reference: MemberReference): Own;
  referenceTo(place: Own): MemberReference;
  /** The index keeps what `generated.ts` says, since a ranking asks it of every place. */
  isGenerated(place: Own): boolean;
}

export class ApplicationNames<Own> implements Names<Own> {
  private ownRoutes?: Route<Own>[];

  constructor(
    private readonly program: Program,
    private readonly places: Places<Own>,
  ) {}

  get routes(): readonly Route<Own>[] {
    return (this.ownRoutes ??= routesOf(this.program).map((route) => this.withOwnPlace(route)));
  }

  handlersOf(request: Request): RouteMatch<Own>[] {
    const matches = matcherOf(this.program).match(request);
    return matches.map(({ route, fit }) => ({ route: this.withOwnPlace(route), fit }));
  }

  get contractHandlers(): readonly Own[] {
    return contractHandlers(this.program).map((place) => this.places.find(place));
  }

  get gates(): readonly Gate<Own>[] {
    return gatesOf(this.program).map((gate) => this.withOwnPlace(gate));
  }

  get messages(): readonly Message[] {
    return messagesOf(this.program);
  }

  usersOfMessage(key: string): Site<Own>[] {
    return this.sites(usersOfMessage(this.program, key));
  }

  usersOfConstant(constant: Own): Site<Own>[] {
    const place = this.program.place(this.places.referenceTo(constant));
    return this.sites(place ? usersOfConstant(this.program, place) : []);
  }

  setting(name: string): Setting<Own> | undefined {
    const setting = settingNamed(this.program, name);
    if (!setting) return undefined;
    const { key, definitions, bindings, readers } = setting;
    return { key, definitions: this.sites(definitions), bindings: this.sites(bindings), readers: this.sites(readers) };
  }

  get brokenSettings(): readonly Site<Own>[] {
    return this.sites(brokenSettings(this.program));
  }

  beans(nameOrType: string): Bean<Own>[] {
    const { program } = this;
    const types = program.typesNamed(nameOrType).map(({ named }) => named);
    const ofType = (types.length > 0 ? types : [{ name: nameOrType }]).flatMap((type) => beansOfType(program, type));
    return [...new Set([...beansNamed(program, nameOrType), ...ofType])].flatMap(
      ({ names, type, makers, implementation }) => {
        const sites = makers.length > 0 ? makers.map(siteOf) : sitesOfWiring(program, implementation!);
        return this.sites(sites).map((site) => ({ ...site, name: names[0]!, type: simpleNameOf(type) }));
      },
    );
  }

  table(name: string): SqlSite<Own>[] {
    return sitesOfTable(this.program, name).map((site) => this.withOwnPlace(site));
  }

  column(name: string, table?: string): SqlSite<Own>[] {
    return sitesOfColumn(this.program, name, table).map((site) => this.withOwnPlace(site));
  }

  constraint(name: string): SqlSite<Own>[] {
    return sitesOfConstraint(this.program, name).map((site) => this.withOwnPlace(site));
  }

  sqlAt(place: Own): { tables: string[]; names: number } {
    return sqlAt(this.program, this.program.place(this.places.referenceTo(place)));
  }

  statements(id: string): Site<Own>[] {
    return this.sites(statementsNamed(this.program, id));
  }

  templates(name: string): Own[] {
    return templatesNamed(this.program, name).map((place) => this.places.find(place));
  }

  isGenerated(place: Own): boolean {
    return this.places.isGenerated(place);
  }

  private sites(sites: readonly Site<Place>[]): Site<Own>[] {
    return distinct(sites).map(({ place, line }) => this.withOwnPlace({ place, line }));
  }

  private withOwnPlace<Item extends Site<Place>>(item: Item): Omit<Item, 'place'> & Site<Own> {
    return { ...item, place: this.places.find(item.place) };
  }
}
