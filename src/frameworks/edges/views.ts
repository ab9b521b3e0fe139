import { simpleNameOf, type Place, type Site } from '../program/members';
import type { Program } from '../program/program';
import { sketchesOf, textOf, wordsOf } from '../program/values';
import { matcherOf } from '../routes/routes';
import { templatesNamed } from '../templates';
import { linksTo, type Link } from './link';

/** These take a view's name first: Spring's, the servlet API's, the engines' own and Ktor's. */
const RENDERING = `ModelAndView setViewName view render getRequestDispatcher process getTemplate respondTemplate
  FreeMarkerContent ThymeleafContent MustacheContent PebbleContent`.split(/\s+/);

/** From code to the template or layout that it shows, and from there to what that includes. */
export function views(program: Program): Link[] {
  if (program.entries('template').length === 0) return [];
  const shown = (name: string, from: Site, isGuess = false): Link[] => {
    const [, jump, path] = /^(redirect|forward):(\/.*)/.exec(name) ?? [];
    if (!jump) return linksTo(templatesNamed(program, name, from.place.file), { kind: 'renders', from, isGuess });
    const matches = matcherOf(program).match({ verb: jump === 'redirect' ? 'GET' : undefined, path: path! });
    const handlers = matches.filter(({ fit }) => fit === 'exact').map(({ route }) => route.place);
    return linksTo(handlers, { kind: 'redirects', from, isGuess: isGuess || handlers.length > 1 });
  };
  return [
    ...viewMethods(program).flatMap((place) => {
      const returned = place.details?.returnedValues;
      // What a method without annotations returns is not known, but a view's name among its strings is likely that.
      if (!returned) return place.outline.literals.flatMap(({ text, line }) => shown(text, { place, line }, true));
      return returned.flatMap(({ value, line }) =>
        sketchesOf(value, () => '{}').flatMap((name) => shown(name, { place, line })),
      );
    }),
    ...program.calls(...RENDERING).flatMap((call) => shown(textOf(call.arguments[0]?.value) ?? '', call)),
    ...program.notedNames.flatMap((use) => shown(use.name, use)),
    ...program
      .calls('inflate', 'bind')
      .flatMap((call) =>
        shown(layoutOfBinding(wordsOf(call.receiverValue)[0] ?? (call.receiver && simpleNameOf(call.receiver))), call),
      ),
    ...program
      .entries('uses-template')
      .flatMap((from) =>
        linksTo(templatesNamed(program, `${from.key}::${from.text}`, from.place.file), { kind: 'includes', from }),
      ),
  ];
}

/** The methods of controllers that return a string which is not the response's body. */
function viewMethods(program: Program): Place[] {
  const bodies = ['RestController', 'RestControllerAdvice', 'ResponseBody'];
  return program
    .typesMarked('Controller', 'ControllerAdvice')
    .filter(({ member }) => !program.marking(member, ...bodies))
    .flatMap(({ member }) => program.methodsOf(member))
    .filter((method) => !program.marking(method, ...bodies, 'ModelAttribute'))
    .filter(({ details }) => details && (details.returnedValues ?? simpleNameOf(details.returns) === 'String'));
}

/** Android generates `OrderListBinding` for the layout `order_list`. */
function layoutOfBinding(type = ''): string {
  const name = /^(\w+)Binding$/.exec(type)?.[1];
  return name ? `R.layout.${name.replace(/(?<=.)(?=[A-Z])/g, '_').toLowerCase()}` : '';
}
