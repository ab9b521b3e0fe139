import type { Gate } from '../names';
import { once } from '../program/collections';
import { simpleNameOf, siteOf, type Place } from '../program/members';
import type { Program } from '../program/program';
import { routesOf } from './routes';

/** The interfaces of servlets, Spring, Spring Security and JAX-RS, by a type that their method takes or a bean has. */
const ROLES: [Gate<Place>['role'], RegExp][] = [
  ['login', /^(AuthenticationException|(Server)?AuthenticationEntryPoint)$/],
  ['access', /^(AccessDeniedException|(Server)?AccessDeniedHandler|AuthorizationManager)$/],
  ['origin', /^(CorsRegistry|Cors(Web)?Filter|(UrlBased)?CorsConfigurationSource)$/],
  ['rules', /^((Server)?HttpSecurity|WebSecurity(Customizer)?|FilterRegistrationBean|InterceptorRegistry)$/],
  ['filter', /^((Web|Gateway)?FilterChain|ContainerRequestContext)$/],
];
const MENTIONS_ONE = /Authenticat|Authoriz|AccessDenied|Cors|Security|Filter|Interceptor|ContainerRequest/;

export const gatesOf = once((program: Program): Gate<Place>[] => {
  if (routesOf(program).length === 0) return [];
  const written = program.files.flatMap(({ file, outline }) =>
    outline.methods
      .filter(({ hasBody, kind }) => hasBody && kind === 'method')
      .filter(
        ({ simpleName, parameterTypes }) => simpleName === 'preHandle' || MENTIONS_ONE.test(parameterTypes.join()),
      )
      .flatMap(({ key }) => program.place({ file, key }) ?? []),
  );
  const beans = program.placesMarked('Bean').map(({ member }) => member);
  return [...new Set([...written, ...beans])].flatMap((place) => {
    const role = beans.includes(place) ? roleOfBean(place) : roleOfMethod(place);
    return role ? { ...siteOf(place), role } : [];
  });
});

function roleOfMethod({ outline }: Place): Gate<Place>['role'] | undefined {
  return outline.simpleName === 'preHandle' ? 'filter' : roleOf(outline.parameterTypes);
}

/** A bean's other parameters are only what it is made of. */
function roleOfBean({ outline, details }: Place): Gate<Place>['role'] | undefined {
  return roleOf([
    simpleNameOf(details!.returns),
    ...outline.parameterTypes.filter((type) => /HttpSecurity$/.test(type)),
  ]);
}

function roleOf(types: readonly string[]): Gate<Place>['role'] | undefined {
  return ROLES.find(([, pattern]) => types.some((type) => pattern.test(type)))?.[0];
}
