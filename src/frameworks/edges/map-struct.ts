import type { NamedType, ParameterDetails } from '../../facts/details';
import { simpleNameOf, siteOf, type Place } from '../program/members';
import type { Program } from '../program/program';
import { annotationsWithin, classesOf, textOf, textsOf } from '../program/values';
import { linksTo, type Link } from './link';

/** From a MapStruct mapping, whose body is generated, to the hooks and the named methods that it runs. */
export function mapStruct(program: Program): Link[] {
  return program
    .typesMarked('Mapper')
    .filter(({ marking }) => !marking.typeName.includes('ibatis'))
    .flatMap(({ member: mapper, marking }) => {
      const own = program.methodsOf(mapper);
      const used = classesOf(marking.arguments.uses).flatMap(({ reference }) =>
        program.methodsOf(program.type(reference)),
      );
      return own
        .filter(({ outline, details }) => details && !outline.hasBody)
        .flatMap((mapping) => {
          const contexts = mapping.details!.parameters.filter((parameter) => program.marking(parameter, 'Context'));
          const methods = [
            ...own,
            ...used,
            ...contexts.flatMap(({ type }) => program.methodsOf(program.type(type.reference))),
          ];
          const targets = methods.filter(
            (method) => isNamedBy(program, method, mapping) || isHookOf(program, method, mapping),
          );
          return linksTo(targets, { kind: 'maps', from: siteOf(mapping) });
        });
    });
}

function isNamedBy(program: Program, method: Place, mapping: Place): boolean {
  const qualifier = textOf(program.marking(method, 'Named')?.arguments.value);
  return mapping.details!.annotations.flatMap(annotationsWithin).some(({ arguments: given }) => {
    const called = textsOf([given.expression ?? [], given.defaultExpression ?? []]).flatMap(
      (code) => code.match(/(?<![.\w])\w+(?=\()/g) ?? [],
    );
    return (
      called.includes(method.outline.simpleName) ||
      (qualifier !== undefined && textsOf(given.qualifiedByName).includes(qualifier))
    );
  });
}

/** A hook runs if the mapping has a value for each of its parameters. */
function isHookOf(program: Program, method: Place, mapping: Place): boolean {
  const hook = program.marking(method, 'BeforeMapping', 'AfterMapping', 'ObjectFactory');
  if (!hook || program.marking(method, 'Named')) return false;
  const { parameters, returns } = mapping.details!;
  const isTarget = (parameter: ParameterDetails): boolean => program.marking(parameter, 'MappingTarget') !== undefined;
  const target = parameters.find(isTarget)?.type ?? returns;
  const takes = (wanted: NamedType, given: NamedType): boolean =>
    program.isA(given, wanted) || /^(Object|Any|[A-Z])$/.test(simpleNameOf(wanted));
  if (hook.name === 'ObjectFactory' && !takes(target, method.details!.returns)) return false;
  return method.details!.parameters.every((parameter) => {
    if (program.marking(parameter, 'TargetType')) return true;
    if (!isTarget(parameter))
      return parameters.some((source) => !isTarget(source) && takes(parameter.type, source.type));
    return (
      takes(parameter.type, target) ||
      new RegExp(`\\b${simpleNameOf(target).replace(/\W/g, '')}\\.?Builder$`).test(parameter.type.name)
    );
  });
}
