package forms;

import java.util.*;
import java.util.stream.Stream;
import org.glassfish.jersey.server.ResourceConfig;
import org.glassfish.jersey.server.model.Resource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.web.server.servlet.context.ServletComponentScan;
import tools.jackson.databind.json.JsonMapper;

/** Every supported form of route. Each handler answers with its own file and line. */
@SpringBootApplication
@ServletComponentScan
public class Forms {
  /** Prints the ports, and what the actuator leaves out: nested routers, and the routes of Jersey and Ktor. */
  public static void main(String[] arguments) {
    var context = SpringApplication.run(Forms.class, arguments);
    var routers = Stream.of(
            org.springframework.web.servlet.function.RouterFunction.class,
            org.springframework.web.reactive.function.server.RouterFunction.class)
        .flatMap(type -> context.getBeansOfType(type).values().stream())
        .map(Object::toString);
    var resources = context.getBeansOfType(ResourceConfig.class).values().stream()
        .flatMap(config -> config.getClasses().stream())
        .filter(type -> type.getPackageName().equals("forms"))
        .map(Resource::from)
        .flatMap(resource -> routesOf("", resource));
    var report = Map.of(
        "port", context.getEnvironment().getProperty("local.server.port"),
        "routers", routers.toList(),
        "resources", resources.toList(),
        "ktor", KtorFormsKt.startKtor());
    System.out.println("STARTED " + new JsonMapper().writeValueAsString(report));
  }

  public static String here() {
    var frame = new Throwable().getStackTrace()[1];
    return frame.getFileName() + ":" + frame.getLineNumber();
  }

  private static Stream<String> routesOf(String prefix, Resource resource) {
    var path = prefix + "/" + Objects.toString(resource.getPath(), "");
    var located = Stream.ofNullable(resource.getResourceLocator())
        .map(locator -> Resource.from(locator.getInvocable().getRawResponseType()));
    return Stream.concat(
        resource.getResourceMethods().stream().map(method -> method.getHttpMethod() + " " + path),
        Stream.concat(resource.getChildResources().stream(), located).flatMap(child -> routesOf(path, child)));
  }
}
